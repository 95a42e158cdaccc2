import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { readDocument } from '../../engine/map/document.js';
import { MapFile } from '../../engine/map/map-file.js';
import { ALGORITHMS } from '../../engine/search/search.js';
import { importMap, openMap } from '../../index.js';
import { METERS_PER_DEGREE } from './geometry.js';
import { scratchFolder } from './scratch.js';
import { writePbf } from './write-pbf.js';

export const GERMANY = { lat: 50, lon: 9 };
export const BRITAIN = { lat: 52, lon: -1 };
export const USA = { lat: 40, lon: -100 };
export const ONEWAY = { oneway: 'yes' };

export async function importExtract(extract, pbfOptions, folder = scratchFolder()) {
  writeFileSync(join(folder, 'drawn.osm.pbf'), writePbf(extract, pbfOptions));
  const report = await importMap(join(folder, 'drawn.osm.pbf'), { out: join(folder, 'drawn.db') });
  return { report, router: openMap(report.path) };
}

/** The route, or the error's code. */
export function routeOrCode(router, request) {
  try {
    return router.route(request);
  } catch (error) {
    if (!error.code) throw error;
    return error.code;
  }
}

/** The error of a route through a drawn map's stops, on which every algorithm must fail. */
export function failureOf(map, stops, request) {
  const code = map.route(stops, request);
  try {
    map.router.route({ points: [...stops].map((letter) => map.places[letter]), ...request });
  } catch (error) {
    return error;
  }
  throw new Error(`There is a route: ${JSON.stringify(code)}`);
}

export function squareAround({ lat, lon }, meters) {
  const north = meters / METERS_PER_DEGREE;
  const east = north / Math.cos((lat * Math.PI) / 180);
  const corners = [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
    [-1, -1],
  ];
  return { type: 'Polygon', coordinates: [corners.map(([x, y]) => [lon + x * east, lat + y * north])] };
}

/**
 * Imports a picture. Letters are places; a column is `scale` metres (25) and a row twice that. Other marks are for the eye.
 * `ways` are named by their nodes, as 'ab bc' or { ab: tags }, and are residential unless their tags say otherwise.
 * A turn rule is [tags or value, from, via, to], where a single letter is a node and a space separates members.
 */
export async function draw(picture, ways, options = {}) {
  const {
    nodes = {},
    turns = [],
    origin = GERMANY,
    scale = 25,
    at = {},
    missing = '',
    firstId = 1,
    folder,
    pbf,
  } = options;
  const places = {};
  picture.split('\n').forEach((line, row) => {
    for (const { 0: letter, index: column } of line.matchAll(/[a-z]/gi)) {
      const east = (column * scale) / Math.cos((origin.lat * Math.PI) / 180);
      const [lat, lon] = [origin.lat - (row * 2 * scale) / METERS_PER_DEGREE, origin.lon + east / METERS_PER_DEGREE];
      places[letter] = { lat: Number(lat.toFixed(7)), lon: Number(lon.toFixed(7)) };
    }
  });
  Object.assign(places, at);

  const tagsByWay = Object.entries(typeof ways === 'string' ? { [ways]: {} } : ways).flatMap(([names, tags]) =>
    names.split(' ').map((name) => [name, tags]),
  );
  const names = tagsByWay.map(([name]) => name);
  const letters = [...new Set(names.join(''))];
  const nodeId = (letter) => firstId + letter.charCodeAt(0);
  const wayId = (name) => firstId + (names.includes(name) ? names.indexOf(name) : 999);
  const members = (role, list) =>
    list
      .split(' ')
      .filter(Boolean)
      .map((name) =>
        name.length === 1 ? { type: 'node', id: nodeId(name), role } : { type: 'way', id: wayId(name), role },
      );
  const { report, router } = await importExtract(
    {
      nodes: letters
        .filter((letter) => !missing.includes(letter))
        .map((letter) => ({ id: nodeId(letter), ...places[letter], tags: nodes[letter] })),
      ways: tagsByWay.map(([name, tags]) => ({
        id: wayId(name),
        refs: [...name].map(nodeId),
        tags: { ...(tags.route ? {} : { highway: 'residential' }), name, ...tags },
      })),
      relations: turns.map(([rule, from, via, to]) => ({
        tags: { type: 'restriction', ...(typeof rule === 'string' ? { restriction: rule } : rule) },
        members: [...members('from', from), ...members('via', via), ...members('to', to)],
      })),
    },
    pbf,
    folder,
  );

  /** Through the stops, by every algorithm. They must agree. */
  const route = (stops, request = {}) => {
    const points = [...stops].map((letter) => places[letter]);
    const answers = [...ALGORITHMS, 'auto'].map((algorithm) => routeOrCode(router, { points, algorithm, ...request }));
    expect(answers.map((answer) => answer.cost ?? answer)).toEqual(answers.map(() => answers[0].cost ?? answers[0]));
    return answers.at(-1);
  };
  const letterAt = ([lon, lat]) =>
    Object.keys(places).find((letter) => Math.hypot(places[letter].lat - lat, places[letter].lon - lon) < 1e-6) ?? '*';

  return {
    places,
    report,
    router,
    route,
    nodeId,
    wayId,
    closures: router.closures,
    /** A GeoJSON line through the letters. */
    line: (letters) => ({
      type: 'LineString',
      coordinates: [...letters].map((letter) => [places[letter].lon, places[letter].lat]),
    }),
    /** What a closure covers, as the letters on each of its lines. */
    covered: ({ roads }) => roads.features.map(({ geometry }) => geometry.coordinates.map(letterAt).join('')).join(' '),
    /** The letters on the route's line, with `*` for an unnamed place; or the error's code. */
    path(stops, request) {
      const answer = route(stops, request);
      return answer.geometry?.coordinates.map(letterAt).join('') ?? answer;
    },
    meters: (stops, request) => Math.round(route(stops, request).distance * 1000),
    skipped: (reason) => report.skipped.find((entry) => entry.reason === reason)?.count ?? 0,
    /** What the map file stores. */
    facts: () => readDocument(new MapFile(report.path)),
  };
}
