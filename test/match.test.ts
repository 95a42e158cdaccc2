import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Command } from 'commander';
import { beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { recoveredShare, recoveryOf, simulateTrace } from '../bench/traces.js';
import { seededRandom, Trips } from '../bench/trips.js';
import { addMatchCommand } from '../cli/match-command.js';
import { MapFile } from '../engine/map/map-file.js';
import { planMatch } from '../engine/match/match.js';
import { openEngine } from '../engine/open-engine.js';
import { describeRoute } from '../engine/queries/route.js';
import { nameVehicles } from '../engine/queries/vehicle-request.js';
import { importMap, openMap } from '../index.js';
import { draw, ONEWAY, routeOrCode } from './support/draw.js';
import { between, METERS_PER_DEGREE } from './support/geometry.js';
import { serve } from './support/http.js';
import { SAMPLE, scratchFolder } from './support/scratch.js';

const LADDER = `
a-------b-------c-------d

        |       |

e-------f-------g-------h`;
const RUNGS = 'ab bc cd ef fg gh bf cg';
const START = Date.UTC(2026, 5, 1, 12) / 1000;

const north = (point, meters) => ({ ...point, lat: point.lat + meters / METERS_PER_DEGREE });
const timed = (points, seconds = 5) => points.map((point, index) => ({ ...point, time: START + seconds * index }));
/** Fixes along straight lines through the letters, none of them on a junction. */
const along = ({ places }, letters, each = 4) =>
  [...letters.slice(1)].flatMap((to, from) =>
    Array.from({ length: each }, (_, step) => between(places[letters[from]], places[to], (step + 0.5) / each)),
  );
const waysOf = (map, names) => names.split(' ').map(map.wayId);
const leftOut = ({ fixes }) => fixes.flatMap((fix, index) => (fix ? [] : index));
const gpxOf = (points) =>
  `<gpx><trk><trkseg>${points.map(({ lat, lon }) => `<trkpt lat="${lat}" lon="${lon}"/>`).join('')}</trkseg></trk></gpx>`;
const failure = (code, message) => expect.objectContaining({ code, message: expect.stringMatching(message) });

let ladder, sample, samplePath;
const folder = scratchFolder();
beforeAll(async () => {
  ladder = await draw(LADDER, RUNGS, { folder });
  samplePath = (await importMap(SAMPLE, { out: join(folder, 'sample.db') })).path;
  sample = openMap(samplePath);
});

describe('a trace', () => {
  test('gives the route between its ends, and a place for each point', () => {
    const points = timed(along(ladder, 'abfgh'));
    const match = ladder.router.match({ points: points.map((point, at) => (at === 1 ? north(point, 8) : point)) });
    const ends = [points[0], points.at(-1)].map(({ lat, lon }) => ({ lat, lon }));
    const { distance, duration } = ladder.router.route({ points: ends });
    expect(match).toMatchObject({ ways: waysOf(ladder, 'ab bf fg gh'), legs: [{ distance }], confidence: 1 });
    expect(match.duration).toBeCloseTo(duration, 0);
    expect(match.points[0].departAt).toBe('2026-06-01T14:00:00+02:00');
    expect(match.fixes).toHaveLength(points.length);
    expect(match.fixes[1]).toMatchObject({ lat: ladder.places.a.lat, name: 'ab', offsetMeters: 8 });
  });

  test('keeps a detour that no route would take', () => {
    expect(ladder.router.match({ points: along(ladder, 'abfgcd') }).ways).toEqual(waysOf(ladder, 'ab bf fg cg cd'));
  });

  test.each([
    ['on another road', -200],
    ['off the roads', 90],
    ['off the map', 50_000],
  ])('loses outliers %s', (_, meters) => {
    const points = timed(along(ladder, 'abcd'), 2).map((point, at) => (at % 6 === 0 ? north(point, meters) : point));
    const match = ladder.router.match({ points });
    expect([match.ways, leftOut(match), match.parts]).toEqual([waysOf(ladder, 'ab bc cd'), [0, 6], undefined]);
    expect(match.confidence).toBe(0.83);
  });

  test('adds no distance while it stands at a junction, or repeats a point', () => {
    const [before, after] = [along(ladder, 'ab'), along(ladder, 'bc')];
    const { b } = ladder.places;
    const stay = { geometry: ladder.line('bb'), duration: 600 };
    const jitter = simulateTrace(stay, { noiseMeters: 10, intervalSeconds: 1, random: seededRandom(12_345) });
    const match = ladder.router.match({ points: timed([...before, b, b, ...jitter, ...after, after[3]], 1) });
    expect(match).toMatchObject({ ways: waysOf(ladder, 'ab bc'), legs: [{ distance: 0.35 }] });
    expect(leftOut(match).length).toBeLessThan(10);
    expect(ladder.router.match({ points: [b, b, b] })).toMatchObject({ distance: 0, confidence: 1 });
  });

  test('has a stop where it turns round in mid-road', () => {
    const out = along(ladder, 'abc').slice(0, -1);
    const match = ladder.router.match({ points: timed([...out, ...out.toReversed()]) });
    expect(match).toMatchObject({ ways: waysOf(ladder, 'ab bc ab'), legs: [{ distance: 0.3 }, { distance: 0.3 }] });
  });

  test('is routed across a gap in time, or split there', () => {
    const later = timed(along(ladder, 'gh')).map((point) => ({ ...point, time: point.time + 600 }));
    const points = [...timed(along(ladder, 'ab')), ...later];
    const bridged = ladder.router.match({ points });
    expect([bridged.distance, bridged.parts, bridged.notices]).toEqual([0.75, undefined, []]);
    const split = ladder.router.match({ points, gaps: 'split' });
    expect(split).toMatchObject({
      distance: 0.3,
      legs: [{ distance: 0.15 }, { distance: 0 }, { distance: 0.15 }],
      notices: [{ code: 'trace_broken', point: 4 }],
      parts: [
        { ways: waysOf(ladder, 'ab'), firstPoint: 0, lastPoint: 3 },
        { ways: waysOf(ladder, 'gh'), firstPoint: 4, lastPoint: 7 },
      ],
    });
    expect(split.geometry.coordinates).toEqual(split.parts.flatMap(({ geometry }) => geometry.coordinates));
  });

  test('breaks where no road joins its parts', async () => {
    const map = await draw(LADDER, 'abcd efgh');
    const match = map.router.match({ points: [...along(map, 'abcd'), ...along(map, 'hgfe')] });
    expect(match.parts.map(({ ways }) => ways)).toEqual([waysOf(map, 'abcd'), waysOf(map, 'efgh')]);
    expect(leftOut(match)).toEqual([]);
  });
});

describe('rules', () => {
  test('closures, timed rules and local access do not move a trace', async () => {
    const map = await draw(LADDER, {
      'ef fg gh bf cg ab': {},
      bc: { 'motor_vehicle:conditional': 'no @ (06:00-22:00)' },
      cd: { motor_vehicle: 'destination' },
    });
    const points = timed(along(map, 'abcd'));
    const before = map.router.match({ points });
    expect(before).toMatchObject({ ways: waysOf(map, 'ab bc cd'), confidence: 1 });
    expect(before.duration).toBeLessThan(120);
    await map.closures.add({ way: map.wayId('ab') });
    expect(map.router.match({ points })).toEqual(before);
  });

  test('the nearer carriageway loses if it runs the other way', async () => {
    const map = await draw('a-------------------b\nc-------------------d', { 'ba cd': ONEWAY }, { scale: 10 });
    expect(map.router.match({ points: along(map, 'ab') }).ways).toEqual(waysOf(map, 'cd'));
  });

  test('a banned turn is not taken', async () => {
    const map = await draw(LADDER, RUNGS, { turns: [['no_right_turn', 'ab', 'b', 'bf']] });
    const points = along(map, 'abfe', 2);
    expect(ladder.router.match({ points })).toMatchObject({ ways: waysOf(map, 'ab bf ef'), notices: [] });
    const match = map.router.match({ points });
    for (const { ways } of match.parts ?? [match]) expect(ways.join()).not.toContain(waysOf(map, 'ab bf').join());
  });
});

describe('simulated drives in Helsinki', () => {
  let engine, routes;
  beforeAll(() => {
    engine = openEngine(new MapFile(samplePath), nameVehicles(undefined));
    routes = new Trips(engine.map)
      .anywhere(60)
      .map((points) => routeOrCode(sample, { points, departAt: '2027-03-06T12:00' }))
      .filter(({ distance }) => distance > 1);
  });

  test.each([10, 1])('are recovered from a fix every %i s with 10 m of noise', (intervalSeconds) => {
    const receiver = { noiseMeters: 10, intervalSeconds, random: seededRandom(54_321) };
    const matches = routes.map((route) => sample.match({ points: simulateTrace(route, receiver) }));
    const { recovered, added } = recoveredShare(
      matches.map(({ geometry }, at) => recoveryOf(routes[at].geometry.coordinates, [geometry.coordinates])),
    );
    expect(routes.length).toBeGreaterThan(15);
    expect(recovered).toBeGreaterThan(0.97);
    expect(added).toBeLessThan(0.02);
  });

  test('give plans with a leg between each two fixes, which add up to the reply', () => {
    for (const route of routes) {
      const points = simulateTrace(route, { noiseMeters: 10, intervalSeconds: 2, random: seededRandom(999_331) });
      const [plan] = planMatch(engine, { points });
      const [byFix, match] = [describeRoute(plan, undefined), sample.match({ points })];
      expect(byFix.legs).toHaveLength(plan.fixes.length - 1);
      expect(byFix.points).toMatchObject(plan.fixes.map((index) => match.fixes[index]));
      expect(byFix.distance).toBeCloseTo(match.distance, 2);
      expect(Math.abs(byFix.duration - match.duration)).toBeLessThan(1);
    }
  });

  test('the measure counts neither another road nor the opposite direction', () => {
    const measure = (letters) =>
      recoveredShare([recoveryOf(ladder.line('abcd').coordinates, [ladder.line(letters).coordinates])]);
    expect(measure('abfgcd')).toEqual({ recovered: expect.closeTo(2 / 3, 2), added: expect.closeTo(1, 2) });
    expect(measure('dcba').recovered).toBe(0);
  });
});

describe('requests', () => {
  test('GPX may have a prefix, several segments, waypoints and times with no zone', () => {
    const points = timed(along(ladder, 'abf'));
    const segment = (part) =>
      part.map(({ lat, lon, time }) => {
        const text = new Date(1000 * time).toISOString().slice(0, -1);
        return `<g:trkpt lon="${lon}" lat="${lat}"><g:ele>3</g:ele><g:time> ${text} </g:time></g:trkpt>`;
      });
    const segments = [points.slice(0, 3), points.slice(3)].map(
      (part) => `<g:trkseg>${segment(part).join('')}</g:trkseg>`,
    );
    const gpx = `\uFEFF<g:gpx xmlns:g="urn:g"><g:wpt lat="1" lon="1"/><g:trk>${segments.join('')}</g:trk></g:gpx>`;
    expect(ladder.router.match({ gpx: Buffer.from(gpx) })).toEqual(ladder.router.match({ points }));
    const asRoute = gpxOf(points).replaceAll('trkpt', 'rtept');
    expect(ladder.router.match({ gpx: asRoute }).ways).toEqual(waysOf(ladder, 'ab bf'));
  });

  test('bad ones say what to change', () => {
    const points = timed(along(ladder, 'ab'));
    const cases = [
      [{}, 'invalid_request', /one of "points" and "gpx"/],
      [{ points, gpx: gpxOf(points) }, 'invalid_request', /one of "points" and "gpx"/],
      [{ points: points.toReversed() }, 'invalid_request', /points\[1\].time.*in order/],
      [{ points: points.map((point) => ({ ...point, time: 1000 * point.time })) }, 'invalid_request', /seconds since/],
      [{ points: points.map((point) => ({ ...point, time: '2026-02-30T10:00Z' })) }, 'invalid_request', /no such time/],
      [{ gpx: gpxOf(points).slice(0, -9) }, 'invalid_request', /cut off/],
      [{ gpx: gpxOf([{ lat: '', lon: 9 }]) }, 'invalid_request', /line 1, "lat"/],
      [{ gpx: '<kml/>' }, 'invalid_request', /root "kml"/],
      [{ points: new Array(100_001).fill(points[0]) }, 'too_large', /at most 100000/],
      [{ points: points.map(({ lat, lon }) => ({ lat: lon, lon: lat })) }, 'off_map', /swapped/],
      [{ points: points.map((point) => north(point, 100)) }, 'no_route', /accuracy/],
    ];
    for (const [request, code, message] of cases)
      expect(() => ladder.router.match(request)).toThrow(failure(code, message));
    const vague = points.map((point) => ({ ...north(point, 100), accuracy: 50 }));
    expect(ladder.router.match({ points: vague }).ways).toEqual(waysOf(ladder, 'ab'));
  });

  test.each(['one map', 'several maps'])('HTTP takes JSON and GPX with %s', async (maps) => {
    const router = openMap(maps === 'one map' ? ladder.report.path : folder);
    onTestFinished(() => router.close());
    const ask = await serve(router);
    const [points, options] = [along(ladder, 'abf'), { units: 'mi', departAt: '2026-06-01T12:00' }];
    const expected = ladder.router.match({ points, ...options });
    expect((await ask('/match', { points, ...options })).body).toEqual(expected);
    expect((await ask('/match', { gpx: gpxOf(points), ...options })).body).toEqual(expected);
    expect((await ask(`/match?${new URLSearchParams(options)}`, gpxOf(points))).body).toEqual(expected);
    expect((await ask('/match?gap=split', gpxOf(points))).body.detail).toMatch(/Did you mean "gaps"/);
    expect((await ask('/match?units=mi', { points })).status).toBe(400);
  });

  test.each([
    ['trace.gpx', gpxOf],
    ['trace.json', JSON.stringify],
  ])('the command reads %s', async (name, write) => {
    const path = join(scratchFolder(), name);
    writeFileSync(path, write(along(ladder, 'abf')));
    const output = vi.spyOn(process.stdout, 'write').mockReturnValue(true);
    onTestFinished(() => output.mockRestore());
    const program = new Command();
    addMatchCommand(program);
    await program.parseAsync(['match', folder, path, '--units', 'km'], { from: 'user' });
    expect(output.mock.calls[0][0]).toMatch(/^350 m, .*\nMatched 8 of 8 points, with confidence 1\n {2}ab\n {2}bf\n/);
  });
});
