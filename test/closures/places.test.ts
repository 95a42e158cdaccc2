import { describe, expect, test } from 'vitest';
import { draw, ONEWAY } from '../support/draw.js';
import { scratchFolder } from '../support/scratch.js';

const shifted = ({ coordinates }, northMeters, eastMeters = 0) => ({
  type: 'LineString',
  coordinates: coordinates.map(([lon, lat]) => [lon + eastMeters / 71_500, lat + northMeters / 111_200]),
});
const polygon = (map, letters) => ({ type: 'Polygon', coordinates: [map.line(letters + letters[0]).coordinates] });
const namesOf = ({ roads }) => roads.features.map(({ properties }) => properties.name);
const refusal = (message) => ({ code: 'off_map', message: expect.stringMatching(message) });

describe('a line closes only the road that it follows', () => {
  const picture = `
        n   N
    a-p-b---+-q-c
        s   S`;
  const ways = { 'abc nbs': {}, NS: { bridge: 'yes' } };

  test.each([0, 6, -12])('not a side street or a bridge, drawn %d m off', async (meters) => {
    const map = await draw(picture, ways);
    const closure = await map.closures.add({ geometry: shifted(map.line('pbq'), meters) });
    expect([map.covered(closure), closure.match]).toEqual(['pbq', 'full']);
    expect(['ns', 'NS', 'ac'].map((stops) => map.path(stops))).toEqual(['nbs', 'NS', 'no_route']);
  });

  test('not the road beyond a junction that it overshoots a little', async () => {
    const map = await draw(picture, 'ab bc nbs');
    expect(namesOf(await map.closures.add({ geometry: shifted(map.line('ab'), 3, 4) }))).toEqual(['ab']);
    expect(map.path('nc')).toBe('nbc');
  });

  test('not the other carriageway', async () => {
    const dual = `
      a>>>>>>>>>>>>>>>>>>>b
      d<<<<<<<<<<<<<<<<<<<c`;
    const map = await draw(dual, { 'ab bc cd da': ONEWAY }, { scale: 7 });
    const close = async (letters, meters, direction) =>
      namesOf(await map.closures.add({ geometry: shifted(map.line(letters), meters), direction }));
    expect([await close('ab', -4), await close('ba', -4), await close('ab', -10)]).toEqual([['ab'], ['ab'], ['cd']]);
    // With a direction, the traffic decides, even where the line is nearer to the other side.
    expect([await close('ab', -10, 'forward'), await close('ab', -4, 'backward')]).toEqual([['ab'], ['cd']]);
  });

  test('round a bend that it cuts across, but not round a block', async () => {
    const bend = `
      a-----------------------b---------x
                  m
                              e---------f`;
    const map = await draw(bend, 'amb bx xf', { scale: 25 });
    expect(map.covered(await map.closures.add({ geometry: map.line('ab') }))).toBe('amb');
    const block = await draw('a-------b\n\n\n\n        c', 'abc');
    await expect(block.closures.add({ geometry: block.line('ac') })).rejects.toMatchObject(refusal(/follows no road/));
  });

  test('and one that runs on past the roads is flagged', async () => {
    const map = await draw('a---b-------x', 'ab');
    const closure = await map.closures.add({ geometry: map.line('ax') });
    expect([map.covered(closure), closure.match]).toEqual(['ab', 'partial']);
  });
});

describe('other places', () => {
  const picture = `
      P   Q n
    a-p-r-q-b---c
      S   R s`;

  test('a point closes a few metres of its road, or with a heading one direction of it', async () => {
    const map = await draw(picture, 'abc nbs');
    await map.closures.put('x', { point: map.places.r });
    expect(['ac', 'ca', 'ap', 'cq'].map((stops) => map.path(stops))).toEqual(['no_route', 'no_route', 'ap', 'cbq']);
    await map.closures.put('x', { point: map.places.r, heading: 80 });
    expect(['ac', 'ca'].map((stops) => map.path(stops))).toEqual(['no_route', 'cba']);
  });

  test('a point at a junction closes the junction', async () => {
    const map = await draw(picture, 'abc nbs');
    await map.closures.add({ point: map.places.b });
    expect(['ac', 'ns', 'an', 'aq'].map((stops) => map.path(stops))).toEqual([
      'no_route',
      'no_route',
      'no_route',
      'aq',
    ]);
  });

  test('a polygon closes what is inside it, and not what is in its hole', async () => {
    const map = await draw(picture, 'abc nbs');
    const closure = await map.closures.add({ geometry: polygon(map, 'PQRS') });
    expect(map.covered(closure)).toBe('pq');
    expect(['ac', 'ap', 'nq'].map((stops) => map.path(stops))).toEqual(['no_route', 'ap', 'nbq']);

    const around = [
      [8, 49],
      [10, 49],
      [10, 51],
      [8, 51],
    ];
    const ring = await map.closures.add({
      geometry: { type: 'Polygon', coordinates: [around, polygon(map, 'PQRS').coordinates[0]] },
    });
    expect(map.covered(ring).split(' ').sort()).toEqual(['ap', 'nbs', 'qbc']);
  });

  test('one that touches no road is refused with the reason, and stores nothing', async () => {
    const map = await draw(picture, { abc: ONEWAY });
    const refused = (closure) => expect(map.closures.add(closure)).rejects;
    await refused({ way: 12345 }).toMatchObject(refusal(/Way 12345 is not a road/));
    await refused({ way: map.wayId('abc'), direction: 'backward' }).toMatchObject(refusal(/one-way/));
    await refused({ point: { lat: 50.01, lon: 9 } }).toMatchObject(refusal(/no road within 50 m/));
    await refused({ point: map.places.r, heading: 270 }).toMatchObject(refusal(/heading about 270/));
    await refused({ geometry: map.line('PS') }).toMatchObject(refusal(/not across/));
    await refused({ geometry: map.line('ca'), direction: 'forward' }).toMatchObject(refusal(/in that direction/));
    await refused({
      geometry: {
        type: 'Polygon',
        coordinates: [
          [
            [1, 1],
            [2, 1],
            [2, 2],
          ],
        ],
      },
    }).toMatchObject(refusal(/holds no road/));
    expect(map.closures.list()).toEqual([]);
  });
});

describe('after the map is imported again', () => {
  const picture = `
    a---b---m---c---d
        e-------f`;
  const reimport = async (closure, ways, options) => {
    const folder = scratchFolder();
    const old = await draw(picture, 'ab bmc cd befc', { folder });
    await old.closures.put('works', closure(old));
    old.router.close();
    return draw(picture, ways, { folder, firstId: 5000, ...options });
  };
  const forward = (map) => ({ way: map.wayId('bmc'), direction: 'forward' });

  test.each(['ab bm mc cd befc', 'ab cmb cd befc', 'dcmba befc'])(
    'the same stretch and direction stay closed: %s',
    async (ways) => {
      const map = await reimport(forward, ways);
      expect(['ad', 'da', 'ab', 'cd'].map((stops) => map.path(stops))).toEqual(['abefcd', 'dcmba', 'ab', 'cd']);
      expect(map.closures.get('works').match).toBe('full');
    },
  );

  test('a road that was redrawn a few metres away is still closed', async () => {
    const map = await reimport(forward, 'ab bmc cd befc', { origin: { lat: 50.00003, lon: 9.00004 } });
    expect([map.path('ad'), map.closures.get('works').match]).toEqual(['abefcd', 'full']);
  });

  test('a line that doubles back on one road is found again', async () => {
    const map = await reimport((old) => ({ geometry: old.line('bmcmb'), direction: 'forward' }), 'ab bmc cd befc');
    expect([map.path('ad'), map.path('da')]).toEqual(['abefcd', 'dcfeba']);
  });

  test('a road that has moved along its side streets does not take them with it', async () => {
    const [folder, ways] = [scratchFolder(), 'ab bc cd be ef fc'];
    const old = await draw(picture, ways, { folder });
    await old.closures.put('works', { way: old.wayId('bc') });
    const map = await draw(picture, ways, { folder, origin: { lat: 50.00012, lon: 9 } });
    expect([namesOf(map.closures.get('works')), map.path('ad')]).toEqual([['bc'], 'abefcd']);
  });

  test('one whose road has moved too far is matched afresh when it is sent again', async () => {
    const map = await reimport(forward, 'ab bmc cd befc', { firstId: 1, origin: { lat: 49.9997, lon: 9 } });
    expect(map.closures.get('works').match).toBe('none');
    await map.closures.put('works', forward(map));
    expect([map.closures.get('works').match, map.path('ad')]).toEqual(['full', 'abefcd']);
  });

  test('a partial match is flagged', async () => {
    const map = await reimport(forward, 'abm cd befc');
    const closure = map.closures.get('works');
    expect([closure.match, map.covered(closure)]).toEqual(['partial', 'bm']);
  });

  test('one that no longer matches is kept, shown and editable, and closes nothing else', async () => {
    const map = await reimport(forward, 'ab cd befc');
    const closure = map.closures.get('works');
    expect([closure.match, map.covered(closure), map.path('ad')]).toEqual(['none', 'bmc', 'abefcd']);
    expect((await map.closures.put('works', { ...closure, reason: 'Gone' })).closure).toMatchObject({
      reason: 'Gone',
      match: 'none',
    });
  });

  test('a polygon also closes a new road inside it', async () => {
    const area = ({ places: { m } }) => ({
      geometry: {
        type: 'Polygon',
        coordinates: [
          [
            [-1, -9],
            [1, -9],
            [1, 1],
            [-1, 1],
          ].map(([x, y]) => [m.lon + x * 3e-4, m.lat + y * 3e-5]),
        ],
      },
    });
    const map = await reimport(area, 'ab bmc cd bf');
    expect(namesOf(map.closures.get('works')).sort()).toEqual(['bf', 'bmc']);
  });
});
