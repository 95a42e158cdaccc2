import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { runCommand, startServer } from '../support/command.js';
import { drawWithDetour } from '../support/detour.js';
import { squareAround } from '../support/draw.js';
import { serve } from '../support/http.js';
import { SAMPLE, scratchFolder } from '../support/scratch.js';

const departAt = '2027-03-01T12:00';
const text = ({ lat, lon }) => `${lat},${lon}`;

test('the commands of "A delivery day" do what the page says', () => {
  const folder = scratchFolder();
  for (const name of ['helsinki.osm.pbf', 'stops.csv']) cpSync(join(dirname(SAMPLE), name), join(folder, 'data', name));
  const page = readFileSync(new URL('../../docs/delivery-day.md', import.meta.url), 'utf8');
  const results = [...page.matchAll(/^npx milepost (.*)$/gm)].map(([, words]) => runCommand(words.split(' '), folder));
  expect(results.map(({ status }) => status)).toEqual([0, 0, 0, 0, 0]);
  expect(results[1].stdout.match(/^\w.*2027-03-01 \d\d:.*,$/gm)).toHaveLength(8);
  expect(results[3].stderr).toMatch(/closure works \(Roadworks\)/);
  expect(readFileSync(join(folder, 'data/round.gpx'), 'utf8').match(/<wpt /g)).toHaveLength(7);
});

test('flags, a query string and JSON give the same route', async () => {
  const map = await drawWithDetour({ maxheight: '4' });
  const { a, p, d, n } = map.places;
  const request = {
    points: [{ ...a, heading: 90 }, { ...p, stopSeconds: 60, kerbside: true }, d],
    vehicle: { type: 'van', height: `13'6"`, axleLoad: 1.5, hazmat: true, topSpeed: '10 mph' },
    avoid: { tolls: true, ferries: true },
    departAt,
  };
  const expected = map.router.route(request);
  const flat = { vehicle: 'van', height: `13'6"`, axleLoad: 1.5, topSpeed: '10 mph', avoid: 'tolls,ferries', departAt };
  Object.assign(flat, { heading: 90, stopSeconds: 60, kerbside: ',true,' });
  const query = new URLSearchParams({ ...flat, hazmat: true, from: text(a), via: text(p), to: text(d) });
  expect((await (await serve(map.router))(`/route?${query}`)).body).toEqual(expected);

  const flags = Object.entries(flat).map(([name, value]) => `--${name.replace(/[A-Z]/, '-$&').toLowerCase()}=${value}`);
  const route = (...words) => runCommand(['route', map.report.path, '--json', ...words]);
  expect(JSON.parse(route(...[a, p, d].map(text), '--hazmat', ...flags).stdout)).toEqual(expected);

  const areas = join(scratchFolder(), 'areas.geojson');
  writeFileSync(
    areas,
    JSON.stringify({ type: 'FeatureCollection', features: [{ type: 'Feature', geometry: squareAround(n, 20) }] }),
  );
  expect(JSON.parse(route(text(a), text(d), '--avoid-areas', areas, '--avoid', 'tolls').stdout).distance).toBe(0.8);
  expect(route(text(a), text(d), '--avoid', 'toll', '--avoid', 'ferries').stderr).toMatch(/Did you mean "tolls"/);
  expect(route(text(a), text(d), '--heading', '1,2,3').stderr).toMatch(/one for each of the 2 points/);
});

test('a config file names vehicles for the server and the commands', async () => {
  const map = await drawWithDetour({ maxheight: '4' });
  const [from, to] = [map.places.a, map.places.d].map(text);
  const config = join(scratchFolder(), 'milepost.json');
  writeFileSync(config, JSON.stringify({ vehicles: { tall: { type: 'truck', height: 4.2 } } }));
  const { url } = await startServer(['serve', map.report.path, '--config', config]);
  expect(await (await fetch(`${url}/route?from=${from}&to=${to}&vehicle=tall`)).json()).toMatchObject({
    distance: 0.8,
  });

  const isochrone = () =>
    runCommand(['isochrone', map.report.path, from, '--minutes', '1,2', '--vehicle', 'tall', '--config', config]);
  expect(JSON.parse(isochrone().stdout)).toMatchObject({ features: { length: 2 }, vehicle: { height: 4.2 } });
  writeFileSync(config, JSON.stringify({ vehicles: { tall: { hight: 4.2 } } }));
  expect(isochrone().stderr).toMatch(/milepost.json: vehicles.tall: Unknown field "hight"/);
});
