import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import { beforeAll, describe, expect, test } from 'vitest';
import { parseXml } from '../engine/closures/feeds/xml.js';
import { Spreadsheet } from '../engine/spreadsheet.js';
import { importMap, openMap } from '../index.js';
import { runCommand } from './support/command.js';
import { draw } from './support/draw.js';
import { SAMPLE, scratchFolder } from './support/scratch.js';

const cwd = scratchFolder();
const MAP = join(cwd, 'helsinki.db');
const DEPART_AT = '2027-03-01T08:00';
const [A, B, C] = ['60.1699,24.9384', '60.1756,24.9502', '60.1675,24.948'];
const STOPS = `name,lat,lon\nDepot,${A}\nCafé,${B}\n`;
const TRIPS = 'id,from_lat,from_lon,to_lat,to_lon';

function run(command, content, flags = [], map = MAP) {
  writeFileSync(join(cwd, 'in.csv'), content);
  return runCommand([command, map, 'in.csv', '--depart-at', DEPART_AT, ...flags], cwd);
}
const json = (command, content, flags = ['--json']) => JSON.parse(run(command, content, flags).stdout);
const records = (csv) => Papa.parse(csv, { header: true, skipEmptyLines: true }).data;
const pointOf = (text) => ({ lat: Number(text.split(',')[0]), lon: Number(text.split(',')[1]) });

let there, back;
beforeAll(async () => {
  await importMap(SAMPLE, { out: MAP });
  const router = openMap(MAP);
  const route = (...points) => router.route({ points: points.map(pointOf), departAt: DEPART_AT });
  [there, back] = [route(A, B), route(B, A)];
  router.close();
});

describe('reading', () => {
  test.each([
    [
      'German Excel',
      '\uFEFFTour März;;\r\n;;\r\nName;Breite;Länge\r\nDepot;60,1699;24,9384\r\nCafé;60,1756;24,9502\r\n',
    ],
    ['sep=, CR and a repeated header', 'sep=|\rLNG|Lat|\r24.9384|60.1699|\r\rLNG|Lat\r24.9502|60.1756|\r'],
    ['one column', `name,Location (GPS)\nDepot,"${A}"\nCafé,"60,1756; 24,9502"`],
    ['longitude first', 'name\tlon,lat\nDepot\t24.9384,60.1699\nCafé\t24.9502 60.1756\n'],
    ['no header', '1;Depot;60,1699;24,9384\n2;Café;60,1756;24,9502\n'],
    ['angles and wide digits', `lat;lon\n60°10'11.64"N;24.9384° E\n６０．１７５６;24.9502\n`],
  ])('%s', (_, content) => {
    expect(json('matrix', content).durations).toEqual([
      [0, there.duration],
      [back.duration, 0],
    ]);
  });

  test.each([
    ['CSV UTF-8', Buffer.from(STOPS, 'latin1')],
    ['CSV UTF-8', Buffer.from(`\uFEFF${STOPS}`, 'utf16le')],
    ['is empty', '\n'],
    ['no rows below', 'lat,lon\n'],
    ['header row with lat, lon', `7.5,${A}\n`],
    ['mean the same', `lat,lon,latitude\n${A},1\n`],
    ['has no unit', `lat,lon,service time\n${A},5\n${B},5\n`],
    ['limit is 500', `lat,lon\n${`${A}\n`.repeat(501)}`],
    ['--crs', 'x,y\n385600,6672100\n'],
    ['--crs', '385600,6672100\n'],
  ])('refuses with "%s"', (cause, content) => {
    expect(run('tour', content)).toMatchObject({ status: 1, stdout: '', stderr: expect.stringContaining(cause) });
  });

  test('numbers the rows of a long file, past quoted line breaks and a stray quote', () => {
    const lines = Array.from({ length: 25_000 }, (_, index) => `${index + 2},"a\nb"`).with(12_000, '12002,"a');
    const sheet = new Spreadsheet(`row,text\n${lines.join('\n')}`);
    const rows = [...sheet.rowsBelow({ number: 1, cells: ['row', 'text'], separator: ',' })];
    expect(rows.filter(({ number, cells }) => number === Number(cells[0]))).toHaveLength(25_000);
    expect(rows.filter((row) => row.hasStrayQuote).map(({ number }) => number)).toEqual([12_002]);
  });
});

describe('--crs', () => {
  // From PROJ's cs2cs.
  const projected = 'name;Easting;Northing\nDepot;385611,32;6672118,38\nCafé;386 285,61;6.672.732,61\n';

  test.each(['EPSG:32635', '25835', 'epsg:3067', '+proj=utm +zone=35 +datum=WGS84'])('%s', (crs) => {
    const { features } = json('tour', projected, ['--crs', crs, '--format', 'geojson']);
    expect(features[2].geometry.coordinates).toEqual([expect.closeTo(24.9502, 6), expect.closeTo(60.1756, 6)]);
  });

  test('says what to give', () => {
    expect(run('matrix', projected, ['--crs', 'EPSG:99999']).stderr).toMatch(/EPSG:32635.*PROJ.*WKT/);
    expect(run('matrix', STOPS, ['--crs', '3067']).stderr).toMatch(/^Row 2: .*Leave out --crs/);
  });
});

describe('matrix', () => {
  test('writes a grid with names, or pairs', () => {
    expect(run('matrix', STOPS, ['--table', 'distances']).stdout).toBe(
      `distance_km,Depot,Café\nDepot,0,${there.distance}\nCafé,${back.distance},0\n`,
    );
    writeFileSync(join(cwd, 'targets.csv'), `lat,lon\n0,0\n${A}\n`);
    const { stdout, stderr } = run('matrix', STOPS, ['--table', 'pairs', '--targets', 'targets.csv']);
    expect(stdout).toBe(
      `from,to,distance_km,duration_s\nDepot,Row 3,0,0\nCafé,Row 3,${back.distance},${back.duration}\n`,
    );
    expect(stderr).toMatch(/^Row 2 of targets.csv: The stop \(0,0\)/);
  });

  test('has no GPX', () => {
    expect(run('matrix', STOPS, ['--out', 'matrix.gpx']).stderr).toMatch(/cannot write "gpx".*csv, json/);
  });
});

describe('tour', () => {
  test('lists the rows in driving order, and bad ones last', () => {
    const content = `name,lat,lon,Stop time (min)\nDepot,${A},\nLost,n/a,24.9,\nCafé,${B},5\n`;
    const { stdout, stderr, status } = run('tour', content);
    const [start, café, end, lost] = records(stdout);
    expect([status, stderr]).toEqual([0, expect.stringMatching(/^Row 3: lat "n\/a".*\nLeft out 1 of 3 rows/)]);
    expect(start).toMatchObject({ order: '1', depart_at: '2027-03-01 08:00:00' });
    expect(café).toMatchObject({ name: 'Café', order: '2', distance_km: expect.stringMatching(/^\d\.\d+$/) });
    expect(Date.parse(café.depart_at) - Date.parse(café.arrive_at)).toBe(300_000);
    expect([end.name, lost.order, lost.error]).toEqual(['Depot', '', expect.stringContaining('n/a')]);
  });

  test('drops a stop that cannot be reached, unless the tour ends there', async () => {
    const folder = scratchFolder();
    const places = { a: [50, 9], b: [50, 9.01], c: [50.1, 9], d: [50.1, 9.01] };
    const at = Object.fromEntries(Object.entries(places).map(([name, [lat, lon]]) => [name, { lat, lon }]));
    await draw('', 'ab cd', { at, folder });
    const content = `lat,lon\n${places.a}\n${places.b}\n${places.c}\n`;
    const tour = (...flags) => run('tour', content, flags, join(folder, 'drawn.db'));
    expect(JSON.parse(tour('--json').stdout)).toMatchObject({ order: [0, 1], leftOut: [{ row: 4 }] });
    expect(tour('--no-round-trip')).toMatchObject({ status: 1, stderr: expect.stringContaining('ends at row 4') });
  });

  test('writes GPX in the order of its schema, with names as text', () => {
    const { stdout } = run('tour', `${STOPS}<b>&\u0007,${C}\n`, ['--format', 'gpx', '--no-round-trip']);
    const names = ({ children }) => children.map(({ name }) => name);
    const gpx = parseXml(stdout);
    expect(names(gpx)).toEqual(['metadata', 'wpt', 'wpt', 'wpt', 'rte', 'trk']);
    expect(names(gpx.children[1])).toEqual(['time', 'name']);
    expect(gpx.children[3].children[1].text.trim()).toBe('<b>&');
    expect(stdout).toMatch(/OpenStreetMap[^]*<time>2027-03-01T06:00:00Z/);
  });
});

describe('batch', () => {
  test("answers in the input's dialect, and keeps text from being run", () => {
    const header = '\uFEFFsep=;\r\nvon;nach;Saldo;Notiz;duration_s';
    const added = `${there.distance};${there.duration}`.replaceAll('.', ',');
    expect(run('batch', `${header}\r\n${A};${B};-1,5;=1+1;x\r\n`).stdout).toBe(
      `${header};distance_km;duration_s_2;error\r\n${A};${B};-1,5;"'=1+1";x;${added};\r\n`,
    );
  });

  test('does not take "0,0" for a decimal comma', () => {
    expect(records(run('batch', `from,to\n"${A}","${B}"\n"${A}","0,0"\n`).stdout)[0].distance_km).toBe(
      String(there.distance),
    );
  });

  test('reports each bad row by its number, and goes on', () => {
    const rows = [`a,${A},,`, `"b,${A},${B}`, `c,${A},24.9502,60.1756`, `d,x,${A},${B}`, `"e",${A},${B}`];
    const { stdout, stderr, status } = run('batch', `Trips\n\n${TRIPS}\n${rows.join('\n')}\n`, ['--json']);
    expect(status).toBe(0);
    expect(stderr).toMatch(
      /^Row 4: to_lat is missing.*\nRow 5: .*quote.*\nRow 6: The destination .*swapped.*\nRow 7: .*more cells.*\n.*4 of 5/,
    );
    expect(JSON.parse(stdout).trips.map(({ distance }) => distance)).toEqual([null, null, null, null, there.distance]);
  });

  test("departs at each row's time, and gives notices their row", () => {
    const closures = ['--closures', join(scratchFolder(), 'closures.sqlite')];
    runCommand(
      ['closures', 'add', MAP, '--way', there.ways.at(-1), '--from', '2099-02-01', ...closures].map(String),
      cwd,
    );
    const content = `${TRIPS},date,departure\na,${A},${B},13/01/2099,7:30\nb,${A},${B},01/03/2099,7:30\n`;
    expect(run('batch', content, closures).stderr).toMatch(/^Note on row 3: The destination lies within closure.*\n$/);
  });

  test('writes lines by the extension of --out', () => {
    run('batch', `${TRIPS}\na,${A},${B}\n`, ['--out', 'trips.geojson']);
    expect(JSON.parse(readFileSync(join(cwd, 'trips.geojson'), 'utf8'))).toMatchObject({
      attribution: there.attribution,
      features: [{ geometry: there.geometry, properties: { id: 'a', distance_km: there.distance } }],
    });
  });

  test('leaves files whole when it fails or refuses', () => {
    const trip = `${TRIPS}\na,${A},${B}\n`;
    writeFileSync(join(cwd, 'old.csv'), 'old');
    expect(run('batch', `${TRIPS}\na,0,0,0,0\n`, ['--out', 'old.csv']).status).toBe(1);
    expect(run('batch', trip, ['--out', 'old.csv', '--optimize', 'fun']).stderr).toMatch(/^error: .*optimize/);
    expect(run('batch', trip, ['--out', './in.csv']).stderr).toContain('an input');
    expect(run('batch', trip, ['--out', MAP]).stderr).toContain('a map');
    expect(readFileSync(join(cwd, 'old.csv'), 'utf8')).toBe('old');
    expect(readdirSync(cwd).filter((name) => name.endsWith('.partial'))).toEqual([]);
  });
});
