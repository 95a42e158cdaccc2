import { createRequire } from 'node:module';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Trips } from '../bench/trips.js';
import { LANGUAGES, languageFor } from '../engine/directions/language.js';
import { spokenDistance } from '../engine/directions/wording.js';
import { MapFile } from '../engine/map/map-file.js';
import { RoadMap } from '../engine/map/road-map.js';
import { importMap, openMap } from '../index.js';
import { runCommand } from './support/command.js';
import { BRITAIN, draw, ONEWAY, routeOrCode } from './support/draw.js';
import { serve } from './support/http.js';
import { SAMPLE, scratchFolder } from './support/scratch.js';

const stepsOf = (map, stops, request) =>
  map.route(stops, { steps: true, ...request }).legs.flatMap(({ steps }) => steps);
/** The instructions between departure and arrival. */
const told = (map, stops, request) =>
  stepsOf(map, stops, request)
    .slice(1, -1)
    .map(({ instruction }) => instruction);
const named = (name, tags) => ({ name, ...tags });
const MOTORWAY = { highway: 'motorway', name: '', ref: 'A1' };
const RAMP = { highway: 'motorway_link', name: '' };

describe('a driver is told', () => {
  test('nothing where a road bends, is split, or passes side streets', async () => {
    const map = await draw(
      `
          e
      a---b---c
          f   |
              d---g`,
      { 'ab bc cd dg': named('Main'), 'be bf': {} },
    );
    expect(told(map, 'ag')).toEqual([]);
    expect([told(map, 'ae'), told(map, 'af'), told(map, 'ef')]).toEqual([
      ['Turn left onto be'],
      ['Turn right onto bf'],
      ['Continue onto bf'],
    ]);
  });

  test('of the end of a road, and of a road that turns off from itself', async () => {
    const map = await draw(
      `
          c
      a---b---e
          d`,
      { 'ab bd': named('Main'), be: {} },
    );
    expect(told(map, 'ad')).toEqual(['Turn right to stay on Main']);
    const tee = await draw('    c\na---b\n    d', { ab: {}, cbd: {} });
    expect(stepsOf(tee, 'ac')[1].maneuver).toMatchObject({
      type: 'end of road',
      modifier: 'left',
      bearingBefore: 90,
      bearingAfter: 0,
    });
  });

  test('which side of a fork to keep to, and nothing of a driveway', async () => {
    const picture = `
                  c
      a-----b
                  d`;
    const fork = await draw(picture, 'ab bc bd');
    expect([told(fork, 'ac'), told(fork, 'ad')]).toEqual([['Keep left onto bc'], ['Keep right onto bd']]);
    const drive = await draw(picture, { 'ab bc': named('Main'), bd: { highway: 'service', service: 'driveway' } });
    expect(told(drive, 'ac')).toEqual([]);
  });

  test("of a ramp's exit number and signs, and of the merge at its end", async () => {
    const map = await draw(
      `
      a-------b-----------------------c
                      d
      e-----------------------f-------g`,
      {
        abc: MOTORWAY,
        efg: { ...MOTORWAY, ref: 'A2' },
        bdf: { ...RAMP, destination: 'Bonn;Köln', 'destination:ref': 'A2' },
      },
      { nodes: { b: { highway: 'motorway_junction', ref: '12' } } },
    );
    expect(told(map, 'ag')).toEqual(['Take exit 12 towards A2: Bonn', 'Merge right onto A2']);
    expect(stepsOf(map, 'ag')[1]).toMatchObject({
      exits: '12',
      destinations: 'A2: Bonn, Köln',
      maneuver: { type: 'off ramp', modifier: 'slight right' },
    });
    expect([told(map, 'ac'), told(map, 'eg')]).toEqual([[], []]);
  });

  const RING = `
            n
            b
      w---a   c---e
            d
            s`;

  test.each([
    [undefined, 'adcba', [1, 2, 3]],
    [BRITAIN, 'abcda', [3, 2, 1]],
  ])("a roundabout's exit, counted in its own direction (%#)", async (origin, ring, exits) => {
    const map = await draw(
      RING,
      { [ring]: { junction: 'roundabout', name: '' }, 'wa bn ce ds': {} },
      { origin, scale: 10 },
    );
    expect([...'sen'].map((end) => stepsOf(map, `w${end}`)[1].maneuver.exit)).toEqual(exits);
    expect(told(map, 'we')).toEqual([
      'Enter the roundabout and take the 2nd exit onto ce',
      'Exit the roundabout onto ce',
    ]);
    expect(stepsOf(map, 'we')[0].drivingSide).toBe(origin ? 'left' : 'right');
  });

  test('to count a closed exit, and not a road that only comes in', async () => {
    const map = await draw(
      RING,
      { adcba: { junction: 'roundabout', name: 'Circus' }, 'wa bn ce': {}, sd: ONEWAY },
      { scale: 10 },
    );
    await map.closures.add({ way: map.wayId('ce') });
    expect(told(map, 'wn')[0]).toBe('Enter Circus and take the 2nd exit onto bn');
  });

  test('once of a turn across a dual carriageway', async () => {
    const map = await draw(
      `
                 n

      d----------e----------f
      a----------b----------c

                 s`,
      { 'abc fed': named('Avenue', ONEWAY), 'sb be en': named('Street') },
      { scale: 8 },
    );
    expect(['sd', 'an', 'sn', 'ad'].map((stops) => told(map, stops))).toEqual([
      ['Turn left onto Avenue'],
      ['Turn left onto Street'],
      [],
      ['Make a U-turn and continue on Avenue'],
    ]);
  });

  test('once of a turn by a slip road', async () => {
    const map = await draw(
      `
      a-------b-----c
                 x
                    d

                    e`,
      {
        abc: named('Main', { highway: 'primary' }),
        cde: named('Side', { highway: 'primary' }),
        bxd: { highway: 'primary_link', name: '', ...ONEWAY },
      },
      { scale: 10, turns: [['no_right_turn', 'abc', 'c', 'cde']] },
    );
    expect(told(map, 'ae')).toEqual(['Turn right onto Side']);
  });

  test('of a ferry, once, and of the road after it', async () => {
    const ferry = { route: 'ferry', motorcar: 'yes' };
    const map = await draw('a---b---c---d---e', { 'ab de': {}, 'bc cd': ferry });
    expect(told(map, 'ae')).toEqual(['Take the ferry bc', 'Continue straight onto de']);
    expect(stepsOf(map, 'ae').map(({ mode }) => mode)).toEqual(['driving', 'ferry', 'driving', 'driving']);
  });

  test('of a U-turn, and on which side each stop lies', async () => {
    const map = await draw('a---p---q---b\n    x   y', 'ab', { scale: 10 });
    const instructions = stepsOf(map, '', {
      points: [map.places.a, { ...map.places.y, heading: 90 }, map.places.x],
    }).map(({ instruction }) => instruction);
    expect(instructions).toEqual([
      'Head east on ab',
      'You have arrived at your 1st destination, on the right',
      'Head east on ab',
      'Make a U-turn and continue on ab',
      'You have arrived at your destination, on the left',
    ]);
    expect(stepsOf(map, 'pp').map(({ maneuver }) => maneuver.type)).toEqual(['depart', 'arrive']);
  });
});

describe('in a language', () => {
  const corner = () =>
    draw('a-------------------------------------------------b\n                                                  c', {
      ab: {},
      bc: named('東通り', { 'name:en': 'East Street', 'name:ar': 'الشارع الشرقي' }),
    });

  test('every one that the package has gives whole sentences', async () => {
    expect(LANGUAGES.toSorted()).toEqual(
      createRequire(import.meta.url)('osrm-text-instructions/languages.js').supportedCodes.toSorted(),
    );
    const map = await corner();
    for (const language of LANGUAGES) {
      const route = map.route('ac', { steps: true, language });
      expect(route.language).toBe(language);
      for (const { instruction } of route.legs[0].steps) expect(instruction).toMatch(/^(?!.*undefined)[^{}]+$/);
    }
  });

  test.each([
    [undefined, 'en', '東通り', '1.3 km'],
    ['en', 'en', 'East Street', '1.3 km'],
    ['nl-BE', 'nl', '東通り', '1,3 km'],
    ['de_DE.UTF-8', 'de', '東通り', '1,3 km'],
    ['ar-EG', 'ar', 'الشارع الشرقي', '١٫٣ كم'],
    ['tlh, ja;q=0.5, en;q=0.4, fr;q=0', 'ja', '東通り', '1.3 km'],
    ['pt', 'pt-BR', '東通り', '1,3 km'],
    ['no such thing', 'en', '東通り', '1.3 km'],
  ])('%s', async (asked, language, name, distance) => {
    const route = (await corner()).route('ac', { steps: true, language: asked });
    expect(route).toMatchObject({ language, text: { distance } });
    expect(route.legs[0].steps[1]).toMatchObject({ name, instruction: expect.stringContaining(name) });
  });

  test.each([
    [7, 'km', 'en', 'DE', '7 m'],
    [437, 'km', 'en', 'DE', '450 m'],
    [990, 'km', 'nl', 'NL', '1,0 km'],
    [1_234_567, 'km', 'de', 'DE', '1.235 km'],
    [100, 'mi', 'en', 'US', '350 ft'],
    [100, 'mi', 'en', 'GB', '110 yd'],
    [100, 'mi', 'en-GB', 'FR', '110 yd'],
    [100, 'mi', 'en-US', 'GB', '350 ft'],
    [800, 'mi', 'en-GB', 'GB', '0.5 mi'],
  ])('%d m in %s, %s, in %s is %s', (meters, units, language, country, text) => {
    expect(spokenDistance(meters, units, languageFor(language), country)).toBe(text);
  });

  test('HTTP takes Accept-Language, unless the request names its own', async () => {
    const map = await corner();
    const ask = await serve(map.router);
    const body = { points: [map.places.a, map.places.c], steps: true };
    const headers = { 'Accept-Language': 'nl-NL,nl;q=0.9,en;q=0.8' };
    for (const path of ['/route', '/tour']) {
      const reply = await ask(path, body, 'POST', headers);
      expect([reply.body.legs[0].steps[0].instruction, reply.headers.get('Vary')]).toEqual([
        'Neem ab in oostelijke richting',
        'Accept-Language',
      ]);
      expect((await ask(path, { ...body, language: 'fr' }, 'POST', headers)).body.language).toBe('fr');
    }
    const words = [map.places.a, map.places.c].map(({ lat, lon }) => `${lat},${lon}`);
    expect(runCommand(['route', map.report.path, ...words, '--steps', '--language', 'nl']).stdout).toContain(
      'Neem ab in oostelijke richting (1,3 km)',
    );
  });
});

test("on a real map, a route's steps make up its length, its time and its line", async () => {
  const { path } = await importMap(SAMPLE, { out: join(scratchFolder(), 'map.db') });
  const router = openMap(path);
  const trips = new Trips(new RoadMap(new MapFile(path)));
  const routes = Array.from({ length: 150 }, (_, run) =>
    routeOrCode(router, {
      points: trips.points(3),
      steps: true,
      vehicle: run % 2 ? 'van' : undefined,
      turnAtStops: run % 3 === 0,
    }),
  ).filter(({ legs }) => legs);
  expect(routes.length).toBeGreaterThan(80);
  for (const { legs, geometry } of routes) {
    let at = 0;
    for (const leg of legs) {
      const sum = (name) => leg.steps.reduce((total, step) => total + step[name], 0);
      expect(Math.abs(sum('distance') - leg.distance)).toBeLessThan(0.001 * leg.steps.length);
      expect(Math.abs(sum('duration') - leg.duration)).toBeLessThan(0.1 * leg.steps.length);
      for (const { geometryRange, maneuver } of leg.steps) {
        expect([geometryRange[0], geometry.coordinates[at]]).toEqual([at, [maneuver.lon, maneuver.lat]]);
        at = geometryRange[1];
      }
    }
    expect(at).toBe(geometry.coordinates.length - 1);
  }
});
