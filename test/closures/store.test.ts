import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import Database from 'better-sqlite3';
import { expect, test, vi } from 'vitest';
import { seededRandom } from '../../bench/trips.js';
import { openMap } from '../../index.js';
import { runCommand, startServer } from '../support/command.js';
import { DETOUR, drawWithDetour } from '../support/detour.js';
import { scratchFolder } from '../support/scratch.js';

const JSON_TYPE = { 'Content-Type': 'application/json' };
const text = ({ lat, lon }) => `${lat},${lon}`;

test('closures and their history outlive the program, and reading creates no file', async () => {
  const map = await drawWithDetour({});
  const way = map.wayId('bnc');
  expect([map.closures.list(), map.path('ad').length]).toEqual([[], 5]);
  expect(existsSync(join(dirname(map.report.path), 'closures.sqlite'))).toBe(false);
  await map.closures.put('a', { way });
  await map.closures.put('a', { way });
  await map.closures.put('a', { way, reason: 'Longer' });
  await map.closures.put('b', { way });
  await map.closures.remove('a');
  const before = map.closures.list();
  map.router.close();

  const { closures, route } = openMap(map.report.path);
  expect(closures.list()).toEqual(before);
  expect(route({ points: [map.places.a, map.places.d] }).ways).not.toContain(way);
  expect(closures.history('a').map(({ revision, action, closure }) => [revision, action, closure.reason])).toEqual([
    [1, 'created', undefined],
    [2, 'updated', 'Longer'],
    [4, 'deleted', 'Longer'],
  ]);
});

test('when the file is deleted under a running program, later writes go to a new one', async () => {
  const map = await drawWithDetour({});
  const way = map.wayId('bnc');
  await map.closures.put('before', { way });
  for (const suffix of ['', '-wal', '-shm']) rmSync(join(dirname(map.report.path), `closures.sqlite${suffix}`));
  const other = openMap(map.report.path);
  await other.closures.put('other', { way });
  await map.closures.put('after', { way });
  for (const { closures } of [map, other, openMap(map.report.path)])
    expect(closures.list().map(({ id }) => id)).toEqual(['other', 'after']);
});

test('editing a reply does not edit the closure', async () => {
  const map = await drawWithDetour({});
  const closure = await map.closures.add({ way: map.wayId('bnc') });
  closure.roads.features.length = 0;
  expect(map.closures.get(closure.id).roads.features).toHaveLength(1);
});

test('a file that holds no closures of ours is refused and left alone', async () => {
  const { report } = await drawWithDetour({});
  const folder = scratchFolder();
  writeFileSync(
    join(folder, 'notes.txt'),
    'Some notes that are longer than the header of a database would be. '.repeat(9),
  );
  new Database(join(folder, 'newer.sqlite'))
    .exec('CREATE TABLE t (x); PRAGMA application_id = 0x4d4c434c; PRAGMA user_version = 9')
    .close();
  for (const closures of [join(folder, 'notes.txt'), join(folder, 'newer.sqlite'), report.path]) {
    const bytes = readFileSync(closures);
    expect(() => openMap(report.path, { closures })).toThrow(expect.objectContaining({ code: 'invalid_closures' }));
    expect(readFileSync(closures).equals(bytes)).toBe(true);
  }
});

test('the command line adds, lists and removes, and a running server follows it', async () => {
  const map = await drawWithDetour({});
  const folder = dirname(map.report.path);
  const milepost = (...args) => runCommand(args, folder);
  const { url } = await startServer(['serve', '.'], folder);
  const servedKm = async () =>
    (await (await fetch(`${url}/route?from=${text(map.places.a)}&to=${text(map.places.d)}`)).json()).distance;
  expect(await servedKm()).toBe(0.4);

  const flags = [
    '--id',
    'works',
    '--reason',
    '1',
    '--schedule',
    'mon-sun',
    '--until',
    '2099-01-01',
    '--vehicles',
    'car, van',
  ];
  const added = milepost('closures', 'add', '.', text(map.places.p), text(map.places.q), ...flags);
  expect(added.stdout).toBe(
    'works  active  bnc: closed to car, van until 2099-01-02T00:00:00+01:00 on a schedule (1)\n',
  );
  await vi.waitFor(async () => expect(await servedKm()).toBe(0.8), { timeout: 10_000 });
  expect(map.path('ad')).toBe(DETOUR);
  expect(milepost('route', 'drawn.db', text(map.places.a), text(map.places.d), '--explain').stdout).toMatch(
    /^800 m[^]*Because of closure works/,
  );
  expect(JSON.parse(milepost('closures', 'list', '.', '--json').stdout)).toEqual(
    await (await fetch(`${url}/closures`)).json(),
  );
  expect(milepost('closures', 'list', '.', '--bbox', '-1,-1,1,1').stdout).toBe('No closures.\n');

  expect(milepost('closures', 'remove', '.', 'works', 'typo')).toMatchObject({
    status: 1,
    stderr: 'error: There is no closure "typo".\n',
  });
  expect(milepost('closures', 'remove', '.', 'works').stdout).toBe('Removed works\n');
  await vi.waitFor(async () => expect(await servedKm()).toBe(0.4), { timeout: 10_000 });
});

test('killing the server in mid-write, 50 times, loses no acknowledged closure', { timeout: 300_000 }, async () => {
  const map = await drawWithDetour({});
  const folder = dirname(map.report.path);
  map.router.close();
  const random = seededRandom(50);
  const acknowledged = [];
  for (let kill = 0; kill < 50; kill++) {
    const { url, child, exited } = await startServer(['serve', '.'], folder);
    const write = async (id) => {
      const body = JSON.stringify({ way: map.wayId('bnc'), reason: id });
      const { status } = await fetch(`${url}/closures/${id}`, { method: 'PUT', headers: JSON_TYPE, body });
      acknowledged.push([id, status]);
    };
    await write(`${kill}-first`);
    // Several writers keep a write under way at every moment, until the kill fails them.
    const writers = [0, 1, 2].map(async (writer) => {
      for (let count = 0; count < 10_000; count++) await write(`${kill}-${writer}-${count}`);
    });
    const outcomes = Promise.allSettled(writers);
    await sleep(20 * random());
    child.kill('SIGKILL');
    await exited;
    expect((await outcomes).map(({ status }) => status)).toEqual(['rejected', 'rejected', 'rejected']);
  }
  const stored = new Map(
    openMap(map.report.path)
      .closures.list()
      .map(({ id, reason }) => [id, reason]),
  );
  expect(acknowledged.filter(([id, status]) => status !== 201 || stored.get(id) !== id)).toEqual([]);
  expect(acknowledged.length).toBeGreaterThan(50);
});
