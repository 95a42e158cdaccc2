// OSRM's protocol, and the clients that speak it.
import { createRequire } from 'node:module';
import { join } from 'node:path';
import polyline from '@googlemaps/polyline-codec';
import { beforeAll, describe, expect, test } from 'vitest';
import { simulateTrace } from '../bench/traces.js';
import { seededRandom } from '../bench/trips.js';
import { importMap, openMap } from '../index.js';
import { draw, ONEWAY } from './support/draw.js';
import { serve } from './support/http.js';
import { SAMPLE, scratchFolder } from './support/scratch.js';

const require = createRequire(import.meta.url);
const listed = (points) => points.map(({ lat, lon }) => `${lon},${lat}`).join(';');

describe('on a real map', () => {
  const points = [
    { lat: 60.1699, lon: 24.9384 },
    { lat: 60.167, lon: 24.95 },
    { lat: 60.1756, lon: 24.9502 },
  ];
  let router, ask, native;
  const get = async (service, options = '', places = listed(points)) =>
    (await ask(`/${service}/v1/driving/${places}?${options}`)).body;
  beforeAll(async () => {
    router = openMap((await importMap(SAMPLE, { out: join(scratchFolder(), 'map.db') })).path);
    ask = await serve(router);
    native = router.route({ points, turnAtStops: false, steps: true });
  });

  test('@routingjs/osrm gets a route and a matrix', async () => {
    const client = new (require('@routingjs/osrm').OSRM)({ baseUrl: ask.origin });
    const locations = points.map(({ lat, lon }) => [lat, lon]);
    const { directions } = await client.directions(locations, 'driving', { steps: true, overview: 'full' });
    expect(directions[0].feature.properties.duration).toBe(Math.round(native.duration));
    expect(directions[0].feature.geometry.coordinates).toHaveLength(native.geometry.coordinates.length);
    const matrix = await client.matrix(locations, 'driving');
    expect(matrix.durations).toEqual(router.matrix({ sources: points }).durations);
  });

  test('osrm-text-instructions makes of its steps what the native API says', async () => {
    const compiler = require('osrm-text-instructions')('v5');
    const { legs } = (await get('route', 'steps=true&hints=;;')).routes[0];
    expect(
      legs.map(({ steps }, legIndex) => steps.map((step) => compiler.compile('en', step, { legIndex, legCount: 2 }))),
    ).toEqual(native.legs.map(({ steps }) => steps.map(({ instruction }) => instruction)));
  });

  test('steps, intersections and annotations fit the line', async () => {
    const [route] = (await get('route', 'steps=true&annotations=true&geometries=geojson&overview=full')).routes;
    expect(route.geometry).toEqual(native.geometry);
    const steps = route.legs.flatMap((leg) => leg.steps);
    const drawn = steps
      .filter(({ maneuver }) => maneuver.type !== 'arrive')
      .flatMap(({ geometry }) => geometry.coordinates.slice(1));
    expect(drawn).toEqual(route.geometry.coordinates.slice(1));
    for (const { maneuver, intersections, geometry } of steps) {
      expect([geometry.coordinates[0], intersections[0].location]).toEqual([maneuver.location, maneuver.location]);
      for (const crossing of intersections) {
        expect(crossing.bearings).toEqual(crossing.bearings.toSorted((a, b) => a - b));
        expect([crossing.entry.length, crossing.entry[crossing.out ?? 0]]).toEqual([crossing.bearings.length, true]);
      }
    }
    expect(steps.flatMap(({ intersections }) => intersections).length).toBeGreaterThan(steps.length + 5);
    for (const { annotation, distance, summary } of route.legs) {
      const { nodes, metadata, ...bySegment } = annotation;
      expect(Object.values(bySegment).map(({ length }) => length)).toEqual(Array(5).fill(nodes.length - 1));
      expect(annotation.distance.reduce((a, b) => a + b)).toBeCloseTo(distance, 0);
      expect([metadata.datasource_names[0], summary.split(', ').length]).toEqual(['map', 2]);
    }
    expect(route.legs.flatMap(({ annotation }) => annotation.distance)).toHaveLength(drawn.length);
  });

  test.each([
    ['polyline', 5],
    ['polyline6', 6],
  ])('%s is written and read', async (format, digits) => {
    const pairs = points.map(({ lat, lon }) => [lat, lon]);
    const { routes } = await get(
      'route',
      `overview=full&geometries=${format}`,
      `${format}(${encodeURIComponent(polyline.encode(pairs, digits))})`,
    );
    const decoded = polyline.decode(routes[0].geometry, digits);
    expect(decoded).toHaveLength(native.geometry.coordinates.length);
    const errors = native.geometry.coordinates.map(([lon, lat], at) =>
      Math.max(Math.abs(decoded[at][0] - lat), Math.abs(decoded[at][1] - lon)),
    );
    expect(Math.max(...errors)).toBeLessThan(0.51 / 10 ** digits);
  });

  test('a simplified line holds every snapped point', async () => {
    const { routes, waypoints } = await get('route', 'geometries=geojson');
    const { coordinates } = routes[0].geometry;
    expect(coordinates.length).toBeLessThan(native.geometry.coordinates.length / 2);
    for (const { location } of waypoints) expect(coordinates).toContainEqual(location);
  });

  test('legs end only at the waypoints asked for, and may have lines of their own', async () => {
    const { routes, waypoints } = await get('route', 'waypoints=0;2&steps=true&overview=by_legs&geometries=geojson');
    expect([waypoints.length, routes[0].geometry, routes[0].legs.length]).toEqual([2, undefined, 1]);
    expect(routes[0].legs[0]).toMatchObject({
      geometry: native.geometry,
      duration: expect.closeTo(native.duration, 0),
    });
    expect(await get('route', 'skip_waypoints=true&overview=false')).not.toHaveProperty('waypoints');
  });

  test("a table for VROOM: thousands of coordinates, one length, and NoSegment's index", async () => {
    const random = seededRandom(7);
    const many = Array.from({ length: 4000 }, () => ({
      lat: 60.167 + 0.008 * random(),
      lon: 24.938 + 0.012 * random(),
    }));
    const options = `annotations=duration,distance&radiuses=${many.map(() => 35000).join(';')}&sources=3;1`;
    const { body, headers } = await ask(`/table/v1/car/${listed(many)}?${options}`);
    expect([headers.get('Transfer-Encoding'), headers.get('Access-Control-Allow-Origin')]).toEqual([null, '*']);
    const expected = router.matrix({ sources: [many[3], many[1]], targets: many });
    expect(body.durations).toEqual(expected.durations);
    expect(body.distances).toEqual(expected.distances.map((row) => row.map((km) => km && Math.round(km * 1000))));
    expect([body.sources.length, body.destinations.length]).toEqual([2, 4000]);
    expect(await get('table', 'sources=0&destinations=1;3', listed([...points, { lat: 0, lon: 0 }]))).toEqual({
      code: 'NoSegment',
      message: 'Could not find a matching segment for coordinate 3',
    });
  });

  test('a trace is matched, with its outlier left out', async () => {
    const trace = simulateTrace(router.route({ points: [points[1], points[2]] }), {
      noiseMeters: 3,
      intervalSeconds: 15,
      random: seededRandom(5),
    });
    trace[4] = { ...trace[4], lat: 60.3 };
    const last = trace.length - 1;
    const options = `timestamps=${trace.map(({ time }) => time).join(';')}&steps=true&annotations=nodes`;
    const { matchings, tracepoints } = await get('match', options, listed(trace));
    expect(matchings).toHaveLength(1);
    expect([matchings[0].legs.length, tracepoints[4], tracepoints[5]]).toMatchObject([
      last - 1,
      null,
      { matchings_index: 0, waypoint_index: 4 },
    ]);
    expect(matchings[0].legs[0].annotation.nodes.every((node) => node > 0)).toBe(true);
    const whole = await get('match', `${options}&waypoints=0;${last}`, listed(trace));
    expect(whole.matchings[0].legs).toMatchObject([{ distance: expect.closeTo(matchings[0].distance, 0) }]);
    expect((await get('match', '', '0,0;0,0.001')).code).toBe('NoMatch');
  });

  test.each([
    ['/route/v1/driving', 'InvalidUrl'],
    ['/route/v1/driving/24.94,60.17;%E0', 'InvalidUrl'],
    ['/tile/v1/driving/tile(1,1,13).mvt', 'InvalidService'],
    ['/route/v2/driving/POINTS', 'InvalidVersion'],
    ['/route/v1/driving/24.94;60.17', 'InvalidQuery'],
    ['/route/v1/driving/POINTS?step=true', 'InvalidQuery'],
    ['/route/v1/driving/POINTS?overview=some', 'InvalidQuery'],
    ['/route/v1/driving/24.94,60.17', 'InvalidOptions'],
    ['/route/v1/driving/POINTS?radiuses=5', 'InvalidOptions'],
    ['/route/v1/driving/POINTS?bearings=90;;', 'InvalidOptions'],
    ['/table/v1/driving/POINTS?sources=3', 'InvalidOptions'],
    ['/nearest/v1/driving/POINTS', 'InvalidOptions'],
    ['/route/v1/driving/24.94,160.17;24.95,60.17', 'InvalidValue'],
    ['/route/v1/driving/POINTS?exclude=cobbles', 'InvalidValue'],
    ['/route/v1/driving/POINTS?waypoints=0;1', 'InvalidValue'],
    ['/route/v1/foot/POINTS', 'InvalidValue'],
    ['/route/v1/driving/POINTS.flatbuffers', 'NotImplemented'],
    ['/trip/v1/driving/POINTS?roundtrip=false', 'NotImplemented'],
    ['/match/v1/driving/POINTS?bearings=;90,10;', 'NotImplemented'],
    ['/route/v1/driving/POINTS?radiuses=0.01;;', 'NoSegment'],
    [`/route/v1/driving/${Array(1001).fill('24.94,60.17').join(';')}`, 'TooBig'],
  ])('%#: a request is refused in its terms', async (path, code) => {
    const { status, body, headers } = await ask(path.replace('POINTS', listed(points)));
    expect([status, body, headers.get('Access-Control-Allow-Origin')]).toEqual([
      400,
      { code, message: expect.any(String) },
      '*',
    ]);
  });

  test('a browser may ask first, and the native API stays closed to other sites', async () => {
    const { status, headers } = await ask(`/route/v1/driving/${listed(points)}`, undefined, 'OPTIONS');
    expect([status, headers.get('Access-Control-Allow-Headers')]).toEqual([204, '*']);
    expect((await ask('/closures/v1')).headers.get('Access-Control-Allow-Origin')).toBeNull();
  });
});

describe('on a drawn map', () => {
  const BLOCK = `
    a---p---b---q---c   y-z
    |   u           |
    d---------------e`;

  async function block(ways = {}) {
    const map = await draw(BLOCK, { 'ab adec yz': {}, bc: ways });
    const ask = await serve(openMap(map.report.path, { vehicles: { low: { type: 'truck', height: 2.5 } } }));
    const get = async (path, stops, options = '') =>
      (
        await ask(
          `/${path.replace('/', '/v1/')}/${listed([...stops].map((letter) => map.places[letter]))}.json?${options}`,
        )
      ).body;
    const meters = async (...request) => {
      const reply = await get(...request);
      return reply.routes ? Math.round(reply.routes[0].distance) : reply.code;
    };
    return { map, get, meters };
  }

  test('the profile picks the vehicle, and exclusions and closures hold', async () => {
    const { map, meters } = await block({ maxheight: '3', toll: 'yes' });
    expect(
      await Promise.all(['driving', 'car', 'truck', 'low'].map((profile) => meters(`route/${profile}`, 'ac'))),
    ).toEqual([400, 400, 600, 400]);
    expect(await meters('route/driving', 'ac', 'exclude=toll,ferry')).toBe(600);
    await map.closures.add({ way: map.wayId('bc') });
    await expect.poll(() => meters('route/driving', 'ac')).toBe(600);
  });

  test('bearings, approaches and continue_straight choose the direction', async () => {
    const { meters } = await block();
    const each = (stops, options) => Promise.all(options.map((option) => meters('route/driving', stops, option)));
    expect(
      await each('pq', ['bearings=90,10;', 'bearings=270,10;', 'bearings=270,180;', 'bearings=0,10;&radiuses=50;']),
    ).toEqual([200, 800, 200, 'NoSegment']);
    expect(await each('au', ['approaches=;curb', 'approaches=;opposite'])).toEqual([100, 900]);
    expect(await each('aqp', ['continue_straight=false', 'continue_straight=true', ''])).toEqual([500, 900, 900]);
  });

  test('nearest gives the nodes of each segment', async () => {
    const { map, get } = await block(ONEWAY);
    const { waypoints } = await get('nearest/driving', 'q', 'number=2');
    expect(waypoints[0]).toMatchObject({
      name: 'bc',
      distance: 0,
      nodes: [map.nodeId('b'), map.nodeId('c')],
      hint: '',
    });
    expect(waypoints).toHaveLength(2);
    expect((await get('nearest/driving', 'q', 'bearings=270,10&generate_hints=false')).waypoints[0]).not.toHaveProperty(
      'hint',
    );
    expect((await get('nearest/driving', 'q', 'bearings=270,10')).waypoints[0].name).not.toBe('bc');
  });

  test('annotations name the nodes on both sides of a stop', async () => {
    const { map, get } = await block();
    for (const [stops, letters] of [
      ['pq', 'abc'],
      ['qp', 'cba'],
      ['bc', 'bc'],
    ])
      expect((await get('route/driving', stops, 'annotations=nodes')).routes[0].legs[0].annotation).toEqual({
        nodes: [...letters].map(map.nodeId),
      });
  });

  test('a table scales, and estimates what has no route', async () => {
    const far = await draw('a---b                                      y---z', 'ab yz');
    const ask = await serve(far.router);
    const get = async (service, options) =>
      (await ask(`/${service}/v1/driving/${listed([far.places.a, far.places.b, far.places.y])}?${options}`)).body;
    const plain = await get('table', 'sources=0');
    expect([plain.durations[0][2], plain.distances]).toEqual([null, undefined]);
    expect(
      await get('table', 'sources=0&scale_factor=2&fallback_speed=10&annotations=distance,duration'),
    ).toMatchObject({
      durations: [[0, 2 * plain.durations[0][1], 215]],
      distances: [[0, 100, 1075]],
      fallback_speed_cells: [[0, 2]],
    });
    expect([(await get('route', '')).code, (await get('trip', '')).code]).toEqual(['NoRoute', 'NoTrips']);
  });

  test.each([
    ['', /^p(aec|cea|ace|eca)$/, 4],
    ['destination=last', /^(eapc|paec|epac|apec)$/, 4],
    ['source=first&destination=last', /^p..c$/, 4],
    ['roundtrip=false&source=first&destination=last', /^paec$/, 3],
    ['roundtrip=false&source=first', /^pace$/, 3],
    ['roundtrip=false&destination=last', /^apec$/, 3],
  ])('a trip with "%s"', async (options, order, legs) => {
    const { trips, waypoints } = await (await block()).get('trip/driving', 'peac', options);
    const letters = waypoints
      .map(({ waypoint_index }, at) => [waypoint_index, 'peac'[at]])
      .sort()
      .map(([, letter]) => letter);
    expect([letters.join(''), trips[0].legs.length]).toEqual([expect.stringMatching(order), legs]);
  });
});

test('a tour with a free end or start finishes, or begins, where that is best', async () => {
  const map = await draw('a---b---c-------d', 'ab bc cd');
  const order = (stops, free) =>
    map.router
      .tour({ points: [...stops].map((letter) => map.places[letter]), roundTrip: false, free })
      .order.map((at) => stops[at])
      .join('');
  expect([order('bdac', 'end'), order('cadb', 'start'), order('bdac')]).toEqual(['bacd', 'dcab', 'badc']);
  expect(() => map.router.tour({ points: [map.places.a, map.places.b], free: 'end' })).toThrow(/roundTrip: false/);
});
