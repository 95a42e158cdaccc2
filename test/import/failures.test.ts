// Downloads, and imports that do not get to finish.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { generate } from 'selfsigned';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { writing } from '../../importer/destination.js';
import { importMap, openMap } from '../../index.js';
import { CLI, runCommand } from '../support/command.js';
import { importFiles, refusalOf, row, street } from '../support/import-files.js';
import { SAMPLE, scratchFolder } from '../support/scratch.js';
import { writeXml } from '../support/write-text.js';

const sample = readFileSync(SAMPLE);
const small = writeXml({ nodes: row(2), ways: [street(1, [1, 2])] });

let oldMap;
beforeAll(async () => {
  oldMap = readFileSync((await importFiles([small])).report.path);
});

function folderWithMap() {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'map.db'), oldMap);
  return { folder, out: join(folder, 'map.db') };
}

function expectUntouched(folder) {
  expect(readdirSync(folder)).toEqual(['map.db']);
  expect(readFileSync(join(folder, 'map.db')).equals(oldMap)).toBe(true);
}

function start(args, env) {
  const child = spawn(process.execPath, [CLI, 'import', ...args], { env: { ...process.env, ...env } });
  onTestFinished(() => void child.kill('SIGKILL'));
  const ended = Promise.all([once(child, 'close'), text(child.stderr)]).then(([[status], stderr]) => ({
    status,
    stderr,
  }));
  return { child, ended };
}

describe('a download', () => {
  const PAGES = {
    '/helsinki.osm.pbf': (response) => response.end(sample),
    '/latest': (response) => response.writeHead(302, { Location: '/helsinki.osm.pbf' }).end(),
    '/api': (response) => response.writeHead(200, { 'Content-Encoding': 'gzip' }).end(gzipSync(small)),
    '/portal': (response) => response.end('<!doctype html><title>Log in</title>'),
    '/cut': (response) =>
      response
        .writeHead(200, { 'Content-Length': sample.length })
        .write(sample.subarray(0, 99_999), () => response.destroy()),
    '/stalled': (response) => response.writeHead(200).write(sample.subarray(0, 99_999)),
  };
  const answer = (request, response) =>
    (PAGES[request.url.split('?')[0]] ?? (() => response.writeHead(404).end()))(response);
  async function hostOf(server) {
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => server.close().closeAllConnections());
    return `127.0.0.1:${server.address().port}`;
  }

  test('is followed through a redirect, with rising progress', async () => {
    const { folder, out } = folderWithMap();
    const seen = [];
    const report = await importMap(`http://${await hostOf(createServer(answer))}/latest`, {
      out,
      onProgress: (one) => seen.push(one),
    });
    expect(report.info.roads).toBeGreaterThan(1000);
    expect(seen.findLast(({ phase }) => phase === 'Downloading')).toMatchObject({
      bytes: sample.length,
      totalBytes: sample.length,
    });
    const done = seen.map((one) => one.done);
    expect([done, done.at(-1)]).toEqual([done.toSorted((x, y) => x - y), 1]);
    expect(readdirSync(folder)).toEqual(['map.db']);
  });

  test("keeps an address's secrets out of the map", async () => {
    let authorization;
    const server = createServer(answer).on('request', ({ headers }) => ({ authorization } = headers));
    const report = await importMap(`http://me:secret@${await hostOf(server)}/api?key=secret`, {
      out: folderWithMap().out,
    });
    expect([report.info.source, authorization]).toEqual(['api', `Basic ${btoa('me:secret')}`]);
  });

  test.each([
    ['/absent?key=secret', /\/absent cannot be downloaded: the server answered 404 Not Found/],
    ['/portal', /is an HTML page/],
    ['/cut', /is truncated: the download was cut off/],
  ])('of %s is refused', async (path, message) => {
    const { folder, out } = folderWithMap();
    await expect(importMap(`http://${await hostOf(createServer(answer))}${path}`, { out })).rejects.toThrow(message);
    expectUntouched(folder);
  });

  test('can be cancelled', async () => {
    const { folder, out } = folderWithMap();
    const stopping = new AbortController();
    const onProgress = () => stopping.abort(new Error('Enough'));
    const address = `http://${await hostOf(createServer(answer))}/stalled`;
    await expect(importMap(address, { out, onProgress, signal: stopping.signal })).rejects.toThrow(/^Enough$/);
    expectUntouched(folder);
  });

  test('over HTTPS needs a certificate that is trusted', async () => {
    const extensions = [{ name: 'subjectAltName', altNames: [{ type: 7, ip: '127.0.0.1' }] }];
    const { private: key, cert } = await generate([{ name: 'commonName', value: 'test' }], {
      algorithm: 'sha256',
      extensions,
    });
    const trusted = join(scratchFolder(), 'ca.pem');
    writeFileSync(trusted, cert);
    const { out } = folderWithMap();
    const args = [`https://${await hostOf(createTlsServer({ key, cert }, answer))}/helsinki.osm.pbf`, '--out', out];
    expect(await start(args).ended).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/cannot be downloaded.*certificate/),
    });
    expect(await start(args, { NODE_EXTRA_CA_CERTS: trusted }).ended).toMatchObject({ status: 0 });
    expect(openMap(out).info.source).toBe('helsinki.osm.pbf');
  });
});

test('an extract may come through a pipe', () => {
  const { out } = folderWithMap();
  const { status } = spawnSync('sh', [
    '-c',
    'cat "$0" | "$1" "$2" import /dev/stdin --out "$3"',
    SAMPLE,
    process.execPath,
    CLI,
    out,
  ]);
  expect([status, openMap(out).info.countries]).toEqual([0, ['FI']]);
});

async function startWriting(folder, out) {
  const before = readdirSync(folder);
  const started = start([SAMPLE, SAMPLE, '--out', out]);
  const isWriting = () => readdirSync(folder).some((name) => name.endsWith('.partial') && !before.includes(name));
  while (!isWriting() && started.child.exitCode === null) await sleep(1);
  return started;
}

test('an import killed at any moment leaves a whole map, and the next one says so and clears up', async () => {
  const { folder, out } = folderWithMap();
  for (const delay of [400, 250, 160, 120, 80, 40, 20, 0]) {
    writeFileSync(out, oldMap);
    const { child, ended } = await startWriting(folder, out);
    await sleep(delay);
    child.kill('SIGKILL');
    await ended;
    const router = openMap(out);
    router.prepare();
    expect(readFileSync(out).equals(oldMap) || router.info.roads > 1000).toBe(true);
    router.close();
  }
  expect(runCommand(['import', SAMPLE, '--out', out]).stderr).toMatch(
    /earlier import .* was killed .* replaced nothing/,
  );
  expect(readdirSync(folder)).toEqual(['map.db']);
});

test('an import leaves the file of another that is still running', async () => {
  const { folder, out } = folderWithMap();
  const notices = [];
  const onProgress = ({ phase, done }) => {
    if (phase === 'Ordering' && done > 0 && notices.length === 0)
      notices.push(runCommand(['import', SAMPLE, '--out', out]).stderr);
  };
  await importMap(SAMPLE, { out, onProgress });
  expect([notices, readdirSync(folder)]).toEqual([[''], ['map.db']]);
});

test.each([
  ['SIGINT', 130],
  ['SIGTERM', 143],
])('an import stopped by %s says so, and leaves nothing', async (signal, status) => {
  const { folder, out } = folderWithMap();
  const { child, ended } = await startWriting(folder, out);
  child.kill(signal);
  expect(await ended).toEqual({ status, stderr: `error: The import was stopped by ${signal}. ${out} is as it was.\n` });
  expectUntouched(folder);
});

test.each([
  ['the map', sample],
  ['a temporary file', gzipSync(sample)],
])('an import with no room for %s says so, and leaves nothing', (_, content) => {
  const { folder, out } = folderWithMap();
  const extract = join(scratchFolder(), 'extract');
  writeFileSync(extract, content);
  const args = ['-c', 'ulimit -f 200; exec "$@"', 'sh', process.execPath, CLI, 'import', extract, '--out', out];
  expect(spawnSync('sh', args, { encoding: 'utf8' })).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^error: Cannot write .*Nothing was replaced\.\n$/),
  });
  expectUntouched(folder);
});

test.each(['ENOSPC', 'SQLITE_FULL'])('%s is called a full disk', (code) => {
  const fail = () => {
    throw Object.assign(new Error('failed'), { code });
  };
  expect(() => writing('map.db', fail)).toThrow(/Cannot write map.db: the disk is full/);
});

test('a region that memory cannot hold is refused, and a clip of it is not', async () => {
  expect(await refusalOf([sample], { maxMemoryMegabytes: 0.2 })).toMatch(/^too_large: .*memory.*--bbox/);
  expect(await refusalOf([sample], { maxMemoryMegabytes: 0.2, bbox: [24.94, 60.168, 24.942, 60.169] })).toBe('a map');
});

test('the command clips, and reads regions as a GIS saves them', () => {
  const folder = scratchFolder();
  const geometry = {
    type: 'Polygon',
    coordinates: [
      [
        [24.94, 60.16],
        [24.95, 60.16],
        [24.95, 60.17],
        [24.94, 60.17],
      ],
    ],
  };
  const properties = { fid: 1, DRIVING_SIDE: 'Left', Country: 'se', timeZone: null };
  writeFileSync(
    join(folder, 'area.geojson'),
    JSON.stringify({ type: 'FeatureCollection', features: [{ type: 'Feature', geometry, properties }] }),
  );
  const infoWith = (...flags) => JSON.parse(runCommand(['import', SAMPLE, '--json', ...flags], folder).stdout).info;
  const whole = infoWith('--regions', 'area.geojson');
  expect(whole.countries).toEqual(['FI', 'SE']);
  const clipped = infoWith('--polygon', 'area.geojson');
  expect(clipped.roads).toBeLessThan(whole.roads / 2);
  expect(infoWith('--bbox', '24.94,60.16,24.95,60.17').roads).toBe(clipped.roads);
  expect(infoWith('--bbox', '-10,60.16,24.95,60.17', '--time-zone', 'UTC').timeZones).toEqual(['UTC']);
});
