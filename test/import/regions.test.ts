// Several extracts, clips, and borders.
import { describe, expect, test } from 'vitest';
import { MapFile } from '../../engine/map/map-file.js';
import { importMap } from '../../index.js';
import { squareAround } from '../support/draw.js';
import { importFiles, refusalOf, row, street } from '../support/import-files.js';
import { randomMap } from '../support/random-map.js';
import { SAMPLE, scratchFolder } from '../support/scratch.js';
import { writePbf } from '../support/write-pbf.js';
import { writeJson, writeXml } from '../support/write-text.js';

const nodes = row(5);
const [a, b, c, d, e] = nodes;

describe('extracts imported together', () => {
  test.each([1, 2, 3, 4, 5])('give the routes of the whole that they were cut from (seed %i)', async (seed) => {
    const { extract } = randomMap(seed);
    const relations = extract.relations.map((relation, at) => ({ ...relation, id: at + 1 }));
    const half = (isIn) => {
      const ways = extract.ways.filter(({ refs }) => refs.some(isIn));
      // Ways are cut off at the edge, and only the two halves together hold all their nodes.
      return {
        nodes: extract.nodes.filter(({ id }) => isIn(id)),
        ways,
        relations: relations.filter(({ members }) => ways.some(({ id }) => id === members[0].id)),
      };
    };
    const whole = await importFiles([writePbf(extract)]);
    const joined = await importFiles([writePbf(half((id) => id <= 20)), writeJson(half((id) => id > 15))]);
    expect(joined.report.kept).toEqual(whole.report.kept);
    const costs = ({ route }) =>
      extract.nodes.map((from, at) => route(from, extract.nodes[35 - at])).map((one) => one.cost ?? one);
    expect(costs(joined)).toEqual(costs(whole));
  });

  const edition = (version, change = (extract) => extract) =>
    change({
      nodes: nodes.map((node) => ({ ...node, version })),
      ways: [street(1, [1, 2], { version }), street(2, [2, 3], { version }), street(3, [3, 4], { version })],
      relations: [],
    });
  const withWay = (way) => (extract) => ({ ...extract, ways: extract.ways.with(1, { ...extract.ways[1], ...way }) });
  const withNode = (node) => (extract) => ({
    ...extract,
    nodes: extract.nodes.with(1, { ...extract.nodes[1], ...node }),
  });
  const withTurn = (tags) => (extract) => {
    const members = [
      ['way', 1, 'from'],
      ['node', 2, 'via'],
      ['way', 2, 'to'],
    ].map(([type, id, role]) => ({ type, id, role }));
    return { ...extract, relations: [{ id: 9, version: extract.ways[0].version, tags, members }] };
  };
  const BAN = withTurn({ type: 'restriction', restriction: 'no_straight_on' });
  const BOLLARD = withNode({ tags: { barrier: 'bollard' } });
  const isOpen = async (contents) => typeof (await importFiles(contents)).route(a, d) !== 'string';

  test.each([
    ['a new one-way', undefined, withWay({ tags: { highway: 'residential', oneway: '-1' } }), false],
    ['a road now under construction', undefined, withWay({ tags: { highway: 'construction' } }), false],
    ['a way that is no road any more', undefined, withWay({ tags: { 'razed:highway': 'residential' } }), false],
    ['a road that has opened', withWay({ tags: { highway: 'construction' } }), undefined, true],
    ['a new bollard', undefined, BOLLARD, false],
    ['a bollard replaced by a signal', BOLLARD, withNode({ tags: { highway: 'traffic_signals' } }), true],
    ['a new ban', undefined, BAN, false],
    ['a ban lifted', BAN, withTurn({ type: 'note' }), true],
  ])('take the newest version of %s, in any order', async (_, before, after, expected) => {
    const [old, fresh] = [writePbf(edition(1, before)), writeXml(edition(2, after))];
    expect([await isOpen([old, fresh]), await isOpen([fresh, old])]).toEqual([expected, expected]);

    const dated = [
      writePbf(edition(undefined, after), { timestamp: 2e9 }),
      writePbf(edition(undefined, before), { timestamp: 1e9 }),
    ];
    const undated = [before, after].map((change) => writePbf(edition(undefined, change)));
    expect([await isOpen(dated), await isOpen(undated)]).toEqual([expected, expected]);
  });

  test('lose a bollard to a newer version with no tags, and nothing to a copy with neither', async () => {
    expect(await isOpen([writePbf(edition(2)), writePbf(edition(1, BOLLARD))])).toBe(true);
    const { nodes: bare, ways } = edition(undefined);
    const skeleton = writeJson({ nodes: bare, ways: ways.map(({ id, refs }) => ({ id, refs })) });
    const { report, route } = await importFiles([writePbf(edition(1, BOLLARD)), skeleton]);
    expect([report.kept, route(a, d)]).toMatchObject([{ ways: 3, barriers: 1 }, 'no_route']);
  });

  test('take the newest position of a node, and the oldest date', async () => {
    const moved = writePbf(edition(2, withNode({ lat: 50.0005 })), { timestamp: 2e9 });
    const { route, report } = await importFiles([moved, writePbf(edition(1), { timestamp: 1e9 })]);
    expect(route(a, c).geometry.coordinates[1]).toEqual([9.001, 50.0005]);
    expect(report.info).toMatchObject({ source: 'part0, part1', dataDate: new Date(1e12).toISOString(), roads: 3 });
  });

  test("take JOSM's edits over the extract that they were made on", async () => {
    const edits = writeXml(edition(1, withWay({ action: 'delete' })), { generator: 'JOSM' });
    expect(await isOpen([edits, writePbf(edition(1))])).toBe(false);
  });

  test("keep two editors' negative ids apart, and unchanged", async () => {
    const spur = (from, lat) =>
      writeXml({ nodes: [from, { id: -1, lat, lon: from.lon }], ways: [street(-1, [from.id, -1])] });
    const { route, router } = await importFiles([writePbf(edition(1)), spur(a, 50.001), spur(d, 49.999)]);
    const end = { lat: 49.999, lon: d.lon };
    expect(route({ lat: 50.001, lon: a.lon }, end).ways).toEqual([-1, 1, 2, 3, -1]);
    expect(router.nearest({ point: end }).results[0]).toMatchObject({ way: -1, node: -1 });
  });
});

describe('a clip', () => {
  const far = row(2, { lat: 50.01, firstId: 11 });
  const extract = { nodes: [...nodes, ...far], ways: [street(1, [1, 2, 3, 4, 5]), street(2, [11, 12])] };
  const around = squareAround(c, 20);

  test.each([
    [{ bbox: [9.0015, 49.9, 9.0025, 50.005] }, {}],
    [{ polygon: around }, { locationsOnWays: true }],
    [
      {
        polygon: {
          type: 'FeatureCollection',
          features: [around, { type: 'Point', coordinates: [9, 50] }].map((geometry) => ({
            type: 'Feature',
            geometry,
          })),
        },
        threads: 2,
      },
      {},
    ],
  ])('keeps roads as far as their first node outside it (%#)', async (options, pbf) => {
    const { report, route } = await importFiles([writePbf(extract, pbf)], options);
    expect(report.info.bbox).toEqual([b.lon, 50, d.lon, 50]);
    expect(route(b, d).ways).toEqual([1]);
  });

  test("leaves out a polygon's hole", async () => {
    const polygon = {
      type: 'Polygon',
      coordinates: [...squareAround(c, 500).coordinates, ...squareAround(c, 100).coordinates],
    };
    const { route, report } = await importFiles([writePbf(extract)], { polygon });
    expect([report.info.roads, route(a, e)]).toEqual([2, 'no_route']);
  });

  test('may span longitude 180', async () => {
    const ends = [179.999, 180, -180, -179.999, 0, 0.001].map((lon, at) => ({ id: at + 1, lat: -16.8, lon }));
    const ways = [street(1, [1, 2]), street(2, [3, 4]), street(3, [5, 6])];
    const { route, report } = await importFiles([writePbf({ nodes: ends, ways })], { bbox: [179, -17, -179, -16] });
    expect([route(ends[0], ends[3]).ways, report.kept.ways]).toEqual([[1, 2], 2]);
  });

  test.each([
    [{ bbox: [49.9, 8.9, 50.1, 9.1] }, /no drivable road inside the clip.*west, south/],
    [{ bbox: [9.1, 49.9, 8.9, 50.1] }, /bbox: Give west, south, east and north, in that order/],
    [{ polygon: { type: 'Point', coordinates: [9, 50] } }, /Give a GeoJSON Polygon/],
    [{ bbox: [8, 49, 10, 51], polygon: around }, /not both/],
    [{ country: 'Atlantis' }, /two-letter/],
    [{ timeZone: 'Berlin' }, /IANA time zone/],
    [{ regions: [{ area: around }] }, /Give it a "country"/],
  ])('and other options are checked: %j', async (options, message) => {
    expect(await refusalOf([writePbf(extract)], options)).toMatch(message);
  });
});

describe('a road has its own country, side and time zone', () => {
  const regionsAt = async (places, options) => {
    const ends = places.flatMap(([lat, lon], at) => row(2, { lat, lon, step: 0.0001, firstId: 2 * at + 1 }));
    const ways = places.map((_, at) => street(at + 1, [2 * at + 1, 2 * at + 2]));
    const { report, facts } = await importFiles([writePbf({ nodes: ends, ways })], options);
    const { roadWay, roadFacts } = new MapFile(report.path).read('roadWay', 'roadFacts');
    return ways
      .map(({ id }) => facts().roadFacts[roadFacts[roadWay.indexOf(id)]])
      .map(({ country, drivesOnLeft, timeZone }) => `${country} ${drivesOnLeft ? 'left' : 'right'} ${timeZone}`);
  };
  const [TUI, VALENCA] = [
    [42.047, -8.645],
    [42.028, -8.644],
  ];

  test.each([
    [
      [TUI, VALENCA],
      ['ES right Europe/Madrid', 'PT right Europe/Lisbon'],
    ],
    [
      [
        [65.835, 24.135],
        [65.85, 24.17],
      ],
      ['SE right Europe/Stockholm', 'FI right Europe/Helsinki'],
    ],
    [
      [
        [22.501, 114.128],
        [22.545, 114.11],
      ],
      ['HK left Asia/Hong_Kong', 'CN right Asia/Shanghai'],
    ],
    [
      [
        [17.878, 102.742],
        [17.96, 102.61],
      ],
      ['TH left Asia/Bangkok', 'LA right Asia/Vientiane'],
    ],
    [
      [
        [31.604, 74.62],
        [31.604, 74.55],
      ],
      ['IN left Asia/Kolkata', 'PK left Asia/Karachi'],
    ],
    [
      [
        [48.85, 2.35],
        [51.5, -0.12],
        [28.1, -15.43],
      ],
      ['FR right Europe/Paris', 'GB left Europe/London', 'ES right Atlantic/Canary'],
    ],
  ])('%j', async (places, expected) => {
    expect(await regionsAt(places)).toEqual(expected);
  });

  test('and so its own default speed', async () => {
    const highway = (id) => street(id, [2 * id - 1, 2 * id], { tags: { highway: 'primary' } });
    const ends = [...row(2, { lat: 59, lon: 15, step: 0.01 }), ...row(2, { lat: 59, lon: 9, step: 0.01, firstId: 3 })];
    const { route } = await importFiles([writePbf({ nodes: ends, ways: [highway(1), highway(2)] })]);
    expect(route(ends[0], ends[1]).duration).toBeGreaterThan(route(ends[2], ends[3]).duration);
  });

  test('unless the import says otherwise', async () => {
    const area = squareAround({ lat: TUI[0], lon: TUI[1] }, 100);
    const places = [TUI, [42.048, -8.641], VALENCA];
    expect(await regionsAt(places, { regions: [{ area, country: 'pt' }] })).toEqual([
      'PT right Europe/Lisbon',
      'ES right Europe/Madrid',
      'PT right Europe/Lisbon',
    ]);
    expect(
      await regionsAt(places, { country: 'GB', timeZone: 'UTC', regions: [{ area, drivingSide: 'right' }] }),
    ).toEqual(['GB right UTC', 'GB left UTC', 'GB left UTC']);
  });
});

test('any number of threads makes the same map', async () => {
  const names = ['pointNode', 'roadLabel', 'roadFacts', 'turnHead', 'treeParent', 'arcTop'];
  const [alone, shared] = await Promise.all(
    [1, 3].map(async (threads) => {
      const { path } = await importMap(SAMPLE, { out: `${scratchFolder()}/map.db`, threads });
      return new MapFile(path).read(...names);
    }),
  );
  expect(shared).toEqual(alone);
});
