// Finds the coordinates of one DATEX II location. Those that are only for display are not its place.
import { quote } from '../../queries/validate.js';
import { positionsFromLatLon } from './places.js';
import { invalid } from './records.js';
import { numberOf } from './values.js';
import { childOf, type Element, findAll, textIn } from './xml.js';

const IN_DEGREES = /\b(4326|4258|4979)\b|CRS:?84|^WGS[ -]?84$|^ETRS[ -]?89(-LatLonh?)?$/i;

/** [longitude, latitude] positions, none if the location is given only by codes or references. */
export interface Shape {
  positions: number[][];
  /** The positions follow the road itself, where others only mark a spot or the ends of a stretch. */
  isTraced: boolean;
}

export function inIndexOrder(elements: Element[]): Element[] {
  return elements.toSorted((a, b) => Number(a.attributes.index ?? 0) - Number(b.attributes.index ?? 0));
}

function positionsOfGml(line: Element): number[][] {
  const system = line.attributes.srsName ?? textIn(line, 'srsName');
  if (system && !IN_DEGREES.test(system))
    throw invalid(`Its coordinates are in the system ${quote(system)}. Give WGS 84 or ETRS89 degrees.`);
  const dimensions = Number(line.attributes.srsDimension ?? textIn(line, 'srsDimension') ?? 2);
  const positions = positionsFromLatLon('posList', textIn(line, 'posList') ?? '', dimensions);
  // CRS84 alone has longitude first.
  return /CRS:?84/i.test(system ?? '') ? positions.map((position) => position.toReversed()) : positions;
}

function positionsIn(points: (Element | undefined)[]): number[][] {
  return points
    .filter((point) => textIn(point, 'latitude', 'longitude') !== undefined)
    .map((point) => ['longitude', 'latitude'].map((axis) => numberOf(axis, textIn(point, axis))));
}

export function shapeOf(location: Element): Shape {
  const first = (...names: string[]): Element | undefined => findAll(location, ...names).at(0);
  const gml = first('gmlLineString');
  if (gml) {
    const positions = positionsOfGml(gml);
    return { positions, isTraced: positions.length > 2 };
  }
  const tpeg = first('tpegLinearLocation');
  const byCoordinates = first('linearByCoordinates', 'linearByCoordinatesExtension');
  const candidates = [
    [
      childOf(byCoordinates, 'start', 'linearCoordinatesStartPoint'),
      ...inIndexOrder(findAll(byCoordinates, 'intermediate')),
      childOf(byCoordinates, 'end', 'linearCoordinatesEndPoint'),
    ],
    [childOf(tpeg, 'from'), childOf(tpeg, 'to')],
    [childOf(location, 'pointByCoordinates')],
    [childOf(first('tpegPointLocation'), 'point', 'framedPoint')],
  ];
  const positions = candidates.map(positionsIn).find((found) => found.length > 0) ?? [];
  return { positions, isTraced: positions.length > 2 };
}
