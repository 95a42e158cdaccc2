import { type Position, wrapLongitude } from '../geo.js';
import { type Road, roadOf } from '../map/ids.js';
import type { RoadMap } from '../map/road-map.js';
import { positionsOf } from '../map/stretch.js';
import type { Place } from '../queries/snap.js';
import { type Box, Raster } from './raster.js';
import type { Reach } from './reach.js';

function extend(box: Box, origin: Position, positions: ArrayLike<number>, first: number, last: number): void {
  for (let point = first; point <= last; point++) {
    const north = positions[2 * point] - origin.latE7;
    const east = wrapLongitude(positions[2 * point + 1] - origin.lonE7);
    if (east < box.west) box.west = east;
    if (east > box.east) box.east = east;
    if (north < box.south) box.south = north;
    if (north > box.north) box.north = north;
  }
}

/** Draws what is reached in its bands, and every other road in the band above them, to keep its own land from them. */
export function drawReach(map: RoadMap, reach: Reach, place: Place, bandCount: number): Raster {
  const { graph, index } = map;
  const { firstPoint, pointPosition } = graph.roads;
  const origin = place.position;
  // The sea is not reached.
  const ferryFacts = graph.facts.roadFacts.map((facts) => facts.class === 'ferry');
  const isFerry = (road: Road): boolean => ferryFacts[graph.roads.roadFacts[road]];
  const parts = reach.parts
    .filter(({ edge, band }) => !isFerry(roadOf(edge)) && (reach.wholeBand[roadOf(edge)] || Infinity) > band + 1)
    .map((part) => ({
      band: part.band,
      positions: positionsOf(part, graph.roads, index).flatMap(({ latE7, lonE7 }) => [latE7, lonE7]),
    }));

  const box = { west: 0, south: 0, east: 0, north: 0 };
  for (const road of reach.wholeRoads)
    if (!isFerry(road)) extend(box, origin, pointPosition, firstPoint[road], firstPoint[road + 1] - 1);
  for (const { positions } of parts) extend(box, origin, positions, 0, positions.length / 2 - 1);
  const raster = new Raster(origin, box);

  // A route would move a stop off a detached car park, so that is no gap in the area.
  const skipsFragments = !index.isFragment(place.road);
  const drawRoad = (road: Road): void => {
    if (isFerry(road)) return;
    const band = reach.wholeBand[road] === 0 ? bandCount : reach.wholeBand[road] - 1;
    if (band === bandCount && skipsFragments && index.isFragment(road)) return;
    raster.draw(pointPosition, firstPoint[road], firstPoint[road + 1] - 1, band);
  };
  const { west, south, east, north } = raster.box;
  index.forEachRoadInBox(
    origin.lonE7 + west,
    origin.latE7 + south,
    origin.lonE7 + east,
    origin.latE7 + north,
    drawRoad,
  );
  for (const { positions, band } of parts) raster.draw(positions, 0, positions.length / 2 - 1, band);
  raster.draw([origin.latE7, origin.lonE7], 0, 0, 0);
  raster.spread();
  return raster;
}
