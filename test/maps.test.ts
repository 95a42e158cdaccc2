// One router or server with several maps, and maps that change under it.
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { importMap, openMap, watchMaps } from '../index.js';
import { runCommand, startServer } from './support/command.js';
import { routeOrCode } from './support/draw.js';
import { serve } from './support/http.js';
import { row, street } from './support/import-files.js';
import { SAMPLE, scratchFolder } from './support/scratch.js';
import { writePbf } from './support/write-pbf.js';

const eventually = (check) => vi.waitFor(check, { timeout: 20_000, interval: 20 });
const at = ({ lat, lon }) => ({ lat, lon });
const text = ({ lat, lon }) => `${lat},${lon}`;

/** A street through the nodes with a way for each step, and a longer way round from the first to the last. */
function town(nodes, tags) {
  const [first, last] = [nodes[0], nodes.at(-1)];
  const corner = { id: 1000 + first.id, lat: first.lat + 0.002, lon: first.lon };
  const ways = nodes.slice(1).map(({ id }) => street(id - 1, [id - 1, id], { tags }));
  return { nodes: [...nodes, corner], ways: [...ways, street(corner.id, [first.id, corner.id, last.id])] };
}

const [WEST, EAST] = [row(4), row(3, { lon: 10, firstId: 11 })];

async function importTo(folder, name, extract) {
  const source = join(scratchFolder(), `${name}.osm.pbf`);
  writeFileSync(source, writePbf(extract));
  return (await importMap(source, { out: join(folder, `${name}.db`) })).path;
}

async function watching(maps) {
  const folder = scratchFolder();
  for (const [name, extract] of Object.entries(maps)) await importTo(folder, name, extract);
  const changes = [];
  const router = await watchMaps(folder, { onChange: ({ action, name }) => changes.push(`${action} ${name}`) });
  onTestFinished(() => router.close());
  const route = (points, more) => routeOrCode(router, { points: points.map(at), ...more });
  return { folder, router, route, changes, names: () => router.maps().maps.map(({ name }) => name) };
}

describe('with several maps', () => {
  const BOTH = { west: town(WEST), east: town(EAST) };

  test('each query goes to the map of its points, or the one that it names', async () => {
    const ask = await serve((await watching(BOTH)).router);
    const points = [EAST[0], EAST[2]].map(at);
    expect((await ask(`/route?from=${text(WEST[0])}&to=${text(WEST[3])}`)).body.ways).toEqual([1, 2, 3]);
    expect((await ask('/route', { points })).body.ways).toEqual([11, 12]);
    expect((await ask(`/nearest?point=${text(EAST[1])}&map=east`)).body.results[0].node).toBe(12);
    expect((await ask('/matrix', { sources: points })).body.distances[0][1]).toBe(0.143);
    expect((await ask('/tour', { points, map: 'east' })).body.order).toEqual([0, 1]);
    expect((await ask('/isochrone', { point: points[0], minutes: 1 })).status).toBe(200);
    expect((await ask('/route', { points, map: 'west' })).body.code).toBe('off_map');
    expect((await ask('/route', { points, map: 'north' })).body).toMatchObject({
      status: 404,
      detail: expect.stringMatching(/west, east/),
    });
    expect((await ask('/route', { points: [{ lat: 'x' }, null] })).status).toBe(400);
    expect((await ask('/maps')).body).toMatchObject({
      maps: [{ name: 'west', bbox: [9, 50, 9.003, 50.002], dataDate: null }, { name: 'east' }],
      refused: [],
    });
  });

  test('points on different maps are told to import them together', async () => {
    const ask = await serve((await watching(BOTH)).router);
    const expected = {
      code: 'off_map',
      maps: ['west', 'east'],
      detail: expect.stringMatching(/import their extracts together/),
    };
    expect((await ask('/route', { points: [WEST[0], EAST[0]].map(at) })).body).toMatchObject({ ...expected, point: 1 });
    expect((await ask('/matrix', { sources: [at(WEST[0])], targets: [at(EAST[0])] })).body).toMatchObject({
      ...expected,
      target: 0,
    });
  });

  test('a point on no map is told so', async () => {
    const { router } = await watching(BOTH);
    const swapped = { lat: EAST[0].lon, lon: EAST[0].lat };
    expect(() => router.route({ points: [at(EAST[0]), { lat: 0, lon: 0 }] })).toThrow(
      /Point 2 .* from the nearest road/,
    );
    expect(() => router.route({ points: [swapped, swapped] })).toThrow(/look swapped/);
  });

  test("a point just over one map's edge is not pulled onto it", async () => {
    const beyond = row(3, { lon: 9.01, firstId: 11 });
    const { route } = await watching({ west: town(WEST), east: town(beyond) });
    expect(route([beyond[0], beyond[2]]).ways).toEqual([11, 12]);
    expect(route([WEST[0], beyond[0]])).toBe('off_map');
  });

  test('of overlapping maps the larger answers, and a closure binds both', async () => {
    const { router, route } = await watching({
      city: town(WEST, { name: 'City' }),
      land: town(row(6), { name: 'Land' }),
    });
    expect(route([WEST[1], WEST[2]]).points[0].name).toBe('Land');
    const closure = await router.closures.add({ way: 2 });
    expect([closure.match, closure.roads.features.length]).toEqual(['full', 1]);
    for (const map of ['city', 'land']) expect(route([WEST[0], WEST[3]], { map }).ways).not.toContain(2);
  });

  test('a route that one map has cut comes from another that has it', async () => {
    const cut = town(row(9, { lon: 8.998, firstId: 21 }));
    cut.ways = cut.ways.filter(({ id }) => id !== 24 && id !== 1021);
    const { route } = await watching({ cut, whole: town(WEST) });
    expect([route([WEST[0], WEST[3]], { map: 'cut' }), route([WEST[0], WEST[3]]).ways]).toEqual([
      'no_route',
      [1, 2, 3],
    ]);
  });

  test('a closure leaves alone the road beside its own, on a map that lacks its own', async () => {
    const main = town(WEST, { name: 'High Street' });
    const yard = row(2, { lat: 50.00007, lon: 9.001, firstId: 31 });
    const depot = { nodes: [...main.nodes, ...yard], ways: [...main.ways, street(30, [31, 32])] };
    const { router, route } = await watching({ main, depot });
    await router.closures.add({ way: 30 });
    expect(route([WEST[0], WEST[3]], { map: 'main' }).ways).toEqual([1, 2, 3]);
  });

  test('closures, feeds and speeds find their own maps', async () => {
    const { router, route, folder } = await watching(BOTH);
    const { id } = await router.closures.add({ point: { lat: 50, lon: 10.0005 } });
    expect(route([EAST[0], EAST[2]]).ways).toEqual([1011]);
    await router.closures.remove(id);

    const feed = await router.closures.import('id,way\nw,2\ne,11\nx,999\n', { source: 'city' });
    expect([feed.applied, feed.notApplied.map(({ id }) => id)]).toEqual([['city:w', 'city:e'], ['x']]);
    expect([route([WEST[0], WEST[3]]).ways, route([EAST[0], EAST[2]]).ways]).toEqual([[1001], [1011]]);
    expect(runCommand(['closures', 'list', folder]).stdout).toMatch(/city:w +active +way 2.*\ncity:e +active +way 11/);

    const speeds = [1001, 1011, 999].map((way) => ({ way, speedKmh: 2 }));
    expect(await router.speeds.set({ speeds })).toMatchObject({ applied: 2, notApplied: [{ where: 'speeds[2]' }] });
    for (const nodes of [WEST, EAST]) expect(route([nodes[0], nodes.at(-1)]).duration).toBeGreaterThan(600);
  });

  test('a line across the seam is closed on both maps', async () => {
    const nodes = row(7);
    const { router, route } = await watching({ west: town(nodes.slice(0, 4)), east: town(nodes.slice(3)) });
    await router.closures.add({
      geometry: { type: 'LineString', coordinates: [nodes[1], nodes[5]].map(({ lat, lon }) => [lon, lat]) },
    });
    expect(route([nodes[0], nodes[3]], { map: 'west' }).ways).toEqual([1001]);
    expect(route([nodes[3], nodes[6]], { map: 'east' }).ways).toEqual([1004]);
  });

  test('in different folders, the closure file must be named', async () => {
    const paths = [
      await importTo(scratchFolder(), 'west', BOTH.west),
      await importTo(scratchFolder(), 'east', BOTH.east),
    ];
    await expect(watchMaps(paths)).rejects.toThrow(/--closures/);
    const router = await watchMaps(paths, { closures: join(scratchFolder(), 'closures.db') });
    expect(router.maps().maps).toHaveLength(2);
    router.close();
  });
});

test('a worker refuses the name of a map that it does not have', async () => {
  const ask = await serve(openMap(await importTo(scratchFolder(), 'west', town(WEST))));
  expect((await ask('/matrix', { sources: [at(WEST[0])], map: 'east' })).status).toBe(404);
});

describe('in a watched folder', () => {
  test('a map comes and goes', async () => {
    const { folder, route, changes, names } = await watching({ west: town(WEST) });
    const path = await importTo(folder, 'east', town(EAST));
    await eventually(() => expect(route([EAST[0], EAST[1]]).ways).toEqual([11]));
    rmSync(path);
    await eventually(() => expect([names(), changes]).toEqual([['west'], ['added east', 'removed east']]));
  });

  test('closures, their watchers and speeds carry over to a new import', async () => {
    const { folder, router, route, changes } = await watching({ west: town(WEST) });
    const heard = [];
    onTestFinished(router.closures.watch(({ action }) => heard.push(action)));
    const { id } = await router.closures.add({ way: 2 });
    await router.speeds.set({ speeds: [{ way: 1001, speedKmh: 2 }] });
    const before = route([WEST[0], WEST[3]]);

    const renumbered = town(WEST);
    renumbered.ways[1] = street(77, [3, 2]);
    await importTo(folder, 'west', renumbered);
    await eventually(() => expect(changes).toEqual(['replaced west']));
    expect(route([WEST[0], WEST[3]])).toMatchObject({ ways: [1001], duration: before.duration });
    expect(router.closures.get(id).roads.features[0].properties.way).toBe(77);
    await router.closures.remove(id);
    expect([route([WEST[0], WEST[3]]).ways, heard]).toEqual([
      [1, 77, 3],
      ['created', 'deleted'],
    ]);
  });

  test.each([
    { way: 10, direction: 'forward' },
    {
      geometry: {
        type: 'LineString',
        coordinates: [
          [9, 50],
          [9.005, 50],
        ],
      },
    },
  ])('a closure that ran off the map grows with it: %j', async (request) => {
    const nodes = row(6);
    const ways = [street(10, [1, 2, 3, 4, 5, 6])];
    const { folder, router, changes } = await watching({ west: { nodes: nodes.slice(0, 3), ways } });
    const { id } = await router.closures.add(request);
    await importTo(folder, 'west', { nodes, ways });
    await eventually(() => expect(changes).toEqual(['replaced west']));
    const { match, roads } = router.closures.get(id);
    expect([match, roads.features.map(({ geometry }) => geometry.coordinates.at(-1))]).toEqual(['full', [[9.005, 50]]]);
  });

  test('a backup is not served, and another file takes over a name that is given up', async () => {
    const folder = scratchFolder();
    const path = await importTo(folder, 'west', town(WEST));
    for (const name of ['west.bak', 'west.db.old', 'west.a'])
      copyFileSync(await importTo(scratchFolder(), 'other', town(EAST)), join(folder, name));
    const router = await watchMaps(folder);
    onTestFinished(() => router.close());
    expect(router.maps()).toMatchObject({ maps: [{ source: 'west.osm.pbf' }], refused: [{ name: 'west' }] });
    rmSync(path);
    await eventually(() => expect(router.maps()).toMatchObject({ maps: [{ source: 'other.osm.pbf' }], refused: [] }));
  });

  const change = (sql) => (path) => new Database(path).exec(sql).close();
  const FAULTS = {
    future: [change('PRAGMA user_version = 99'), /^future.db has map format 99/],
    flipped: [
      change("UPDATE chunks SET data = zeroblob(length(data)) WHERE name = 'pointNode'"),
      /^flipped.db is damaged/,
    ],
    garbage: [(path) => writeFileSync(path, 'x'.repeat(999)), /^garbage.db is not a Milepost map/],
    short: [(path) => writeFileSync(path, readFileSync(path).subarray(0, 100_000)), /^short.db is damaged/],
  };

  test('files that cannot be used are refused by name, and the rest are served', async () => {
    const folder = scratchFolder();
    const good = await importTo(folder, 'west', town(WEST));
    for (const [name, [spoil]] of Object.entries(FAULTS)) {
      copyFileSync(good, join(folder, `${name}.db`));
      spoil(join(folder, `${name}.db`));
    }
    mkdirSync(join(folder, 'folder.db'));
    const { url, child } = await startServer(['serve', folder]);
    const { maps, refused } = await (await fetch(`${url}/maps`)).json();
    expect(maps.map(({ name }) => name)).toEqual(['west']);
    expect(Object.fromEntries(refused.map(({ name, reason }) => [name, reason]))).toEqual(
      Object.fromEntries(Object.entries(FAULTS).map(([name, [, reason]]) => [name, expect.stringMatching(reason)])),
    );
    expect(String(child.stderr.read())).toMatch(/Refused the map "flipped"/);
    expect(runCommand(['serve', join(folder, 'future.db')])).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/format 99/),
    });
  });

  test('a map that is spoilt where it lies stays in use until a good one comes', async () => {
    const { folder, router, changes } = await watching({ west: town(WEST) });
    FAULTS.flipped[0](join(folder, 'west.db'));
    await eventually(() => expect(changes).toEqual(['refused west']));
    expect(router.nearest({ point: at(WEST[1]) }).results[0].node).toBe(2);
    copyFileSync(await importTo(scratchFolder(), 'other', town(EAST)), join(folder, 'west.db'));
    await eventually(() => expect(router.maps()).toMatchObject({ maps: [{ source: 'other.osm.pbf' }], refused: [] }));
  });

  test('a map swapped under load fails no request, and no answer ignores a closure', async () => {
    const folder = scratchFolder();
    const out = join(folder, 'helsinki.db');
    await importMap(SAMPLE, { out });
    const { url } = await startServer(['serve', folder]);
    const post = async (path, body) => {
      const response = await fetch(url + path, {
        method: 'POST',
        headers: { 'Content-Type': 'application/json' },
        body: JSON.stringify(body),
      });
      return { status: response.status, ...(await response.json()) };
    };
    const points = [
      { lat: 60.1699, lon: 24.9384 },
      { lat: 60.1756, lon: 24.9502 },
    ];
    const departAt = '2027-03-01T12:00';
    const open = await post('/route', { points, departAt });
    await post('/closures', { way: 35435008 });
    const { distance } = await post('/route', { points, departAt });
    expect(distance).not.toBe(open.distance);

    const answers = new Map();
    let isSwapping = true;
    const keepAsking = async (kind, ask) => {
      while (isSwapping) {
        const answer = `${kind} ${await ask()}`;
        answers.set(answer, (answers.get(answer) ?? 0) + 1);
      }
    };
    const clients = [
      keepAsking('route', async () => (await post('/route', { points, departAt })).distance),
      keepAsking('matrix', async () => (await post('/matrix', { sources: points, departAt })).distances?.[0][1]),
      keepAsking('closure', async () => (await post('/closures', { way: 35435008, from: '2030-01-01' })).status),
    ];
    for (let swap = 0; swap < 4; swap++) {
      const { importedAt } = (await importMap(SAMPLE, { out })).info;
      await eventually(async () =>
        expect((await (await fetch(`${url}/maps`)).json()).maps[0].importedAt).toBe(importedAt),
      );
    }
    isSwapping = false;
    await Promise.all(clients);
    expect([...answers.keys()].sort()).toEqual(['closure 201', `matrix ${distance}`, `route ${distance}`]);
  });

  test('nothing holds on to a map that has been replaced', async () => {
    const { folder, router, changes } = await watching({ west: town(WEST) });
    await router.closures.add({ way: 2 });
    await router.inWorker('matrix', { sources: WEST.map(at) });
    const old = (() => new WeakRef(router.info))();
    await importTo(folder, 'west', town(WEST));
    await eventually(() => expect(changes).toEqual(['replaced west']));
    await eventually(() => expect(old.deref() === undefined).toBe(true));
  });
});
