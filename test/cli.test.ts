import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { openMap } from '../index.js';
import { runCommand, startServer } from './support/command.js';
import { draw } from './support/draw.js';
import { SAMPLE, scratchFolder } from './support/scratch.js';

const MAP = join('data', 'helsinki.db');
const TRIP = ['60.1699,24.9384', '60.1756,24.9502'];
// On weekdays, a timed rule diverts the trip.
const departAt = '2027-03-06T12:00';
const cwd = scratchFolder();

const milepost = (args, env) => runCommand(args, cwd, env);
const start = async (args, prefix, folder = cwd) => (await startServer(args, folder, prefix)).url;

let imported;
beforeAll(() => (imported = milepost(['import', SAMPLE])) && undefined);

test('import writes data/<name>.db and reports what it kept and skipped', () => {
  expect([imported.status, imported.stderr]).toEqual([0, '']);
  expect(imported.stdout).toMatch(
    /^Imported helsinki.osm.pbf into data.helsinki.db[^]*38 {2}turn restrictions[^]*1,606 {2}ways not for motor[^]*OpenStreetMap/,
  );
});

test('route prints a summary, and --json what the API returns', () => {
  expect(milepost(['route', MAP, ...TRIP, '--depart-at', departAt]).stdout).toMatch(
    /^1\.9 km, \d+ min\n {2}1\. Kaivokatu[^]*OpenStreetMap/,
  );
  const flags =
    '--json --units mi --optimize distance --algorithm astar --heuristic-weight 1.5 --no-turn-at-stops --no-geometry --stats';
  const options = {
    units: 'mi',
    optimize: 'distance',
    algorithm: 'astar',
    heuristicWeight: 1.5,
    turnAtStops: false,
    geometry: false,
    stats: true,
  };
  const points = TRIP.map((text) => ({ lat: Number(text.split(',')[0]), lon: Number(text.split(',')[1]) }));
  expect(JSON.parse(milepost(['route', MAP, ...TRIP, '--depart-at', departAt, ...flags.split(' ')]).stdout)).toEqual(
    openMap(join(cwd, MAP)).route({ points, departAt, ...options }),
  );
});

test.each([
  ['en_US.UTF-8', '1.2 mi'],
  ['en_GB.UTF-8', '1.2 mi'],
  ['fi_FI.UTF-8', '1.9 km'],
])('units follow the locale %s', (LC_ALL, distance) => {
  expect(milepost(['route', MAP, ...TRIP, '--depart-at', departAt], { LC_ALL }).stdout.split(',')[0]).toBe(distance);
});

test('points may be southern or pasted with a space, and a name cannot command the terminal', async () => {
  const { report, places } = await draw('a---b', { ab: { name: 'Evil\u001b[2J' } }, { origin: { lat: -30, lon: -51 } });
  const { stdout } = milepost([
    'route',
    report.path,
    `${places.a.lat},${places.a.lon}`,
    `${places.b.lat},`,
    `${places.b.lon}`,
  ]);
  expect(stdout).toMatch(/^100 m, .*\n {2}1\. Evil \[2J/);
});

test('info describes the map', () => {
  expect(milepost(['info', MAP]).stdout).toMatch(/Countries +FI[^]*OpenStreetMap/);
  expect(JSON.parse(milepost(['info', MAP, '--json']).stdout)).toEqual(openMap(join(cwd, MAP)).info);
});

test.each([
  [['import', 'cut.osm.pbf'], /cut.osm.pbf is truncated/],
  [['route', MAP, TRIP[0]], /at least 2 points/],
  [['route', MAP, TRIP[0], 'Kaivokatu'], /Point 2 "Kaivokatu" is not a point/],
  [['route', MAP, TRIP[0], '0,0'], /from the nearest road/],
  [['route', 'absent.db', ...TRIP], /There is no map at absent.db/],
  [['info', 'cut.osm.pbf'], /is not a Milepost map/],
  [['serve', '.'], /There is no map in/],
  [['serve', '--port', 'x'], /from 0 to 65535/],
])('%j fails with one line', (args, message) => {
  writeFileSync(join(cwd, 'cut.osm.pbf'), readFileSync(SAMPLE).subarray(0, 300_000));
  const { status, stdout, stderr } = milepost(args);
  expect([status, stdout, stderr.trim().split('\n')]).toEqual([1, '', [expect.stringMatching(message)]]);
});

test('serve finds the map in data/, listens on loopback, and says when its port is taken', async () => {
  const origin = new URL(await start(['serve'], 'Serving'));
  expect(origin.hostname).toBe('127.0.0.1');
  expect((await fetch(new URL('/health', origin))).status).toBe(200);
  expect(milepost(['serve', '--port', origin.port])).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/Choose another --port/),
  });
});

test('demo imports the sample and prints a URL that gives a route', async () => {
  const route = await (await fetch(await start(['demo'], 'Try', scratchFolder()))).json();
  expect(route.distance).toBeGreaterThan(1);
});

test.each([
  [['--help'], []],
  [['info', MAP], ['better-sqlite3']],
  [
    ['route', MAP, ...TRIP],
    ['better-sqlite3', 'zod'],
  ],
  [
    ['import', SAMPLE],
    ['better-sqlite3', 'country-coder'],
  ],
])('%j loads only what it needs', (args, needed) => {
  const { stderr } = milepost(args, { NODE_DEBUG: 'esm' });
  const heavy = ['better-sqlite3', 'zod', 'express', 'country-coder', 'papaparse', 'saxes'];
  expect(heavy.filter((name) => stderr.includes(`/${name}/`))).toEqual(needed);
});
