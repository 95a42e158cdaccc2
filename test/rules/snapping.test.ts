import { describe, expect, test } from 'vitest';
import { draw, ONEWAY } from '../support/draw.js';

test('a point snaps along the road, and part of a road costs its share', async () => {
  const map = await draw(
    `
     p q
    a-------b`,
    'ab',
  );
  const [part, whole] = [map.route('pq'), map.route('ab')];
  expect(part.distance).toBe(0.05);
  expect(part.duration).toBeCloseTo(whole.duration / 4, 1);
  expect(part.points[0]).toMatchObject({ lat: map.places.a.lat, lon: map.places.p.lon, name: 'ab', offsetMeters: 50 });
});

test('nearest means metres, not degrees', async () => {
  const map = await draw(
    `
    a-------b c

           p  d`,
    'ab cd',
    { origin: { lat: 70, lon: 25 } },
  );
  expect(map.router.nearest({ point: map.places.p }).results[0]).toMatchObject({ name: 'cd', offsetMeters: 75 });
});

test('a point passes over a nearer road that a car cannot use', async () => {
  const map = await draw(
    `
    a-p-b
    c---d`,
    { ab: { motorcar: 'no', hgv: 'yes' }, cd: {} },
  );
  expect(map.route('pd').points[0].name).toBe('cd');
});

test.each([[{ 'ab bc': ONEWAY, bd: {} }], [{ bd: {}, 'bc ab': ONEWAY }], [{ abc: ONEWAY, db: {} }]])(
  'every road at a junction is open to a start or an end there: %j',
  async (ways) => {
    const map = await draw(
      `
    a>>>b>>>c
        |
        d`,
      ways,
    );
    expect(['bc', 'bd', 'db', 'ab'].map((stops) => map.path(stops))).toEqual(['bc', 'bd', 'db', 'ab']);
  },
);

test.each(['ab bc ca', 'abca'])('an end behind the start on a one-way street takes the loop: %s', async (ways) => {
  const map = await draw(
    `
    ap>qb

      c`,
    { [ways]: ONEWAY },
  );
  expect(map.meters('pq')).toBe(50);
  expect(map.path('qp')).toBe('qbcap');
  expect(map.meters('qp')).toBe(50 + Math.round(2 * Math.hypot(50, 100)));
});

test.each(['pp', 'aa', 'bb', 'ppp', 'PQ'])('stops in one place give 0 m and 0 s: %s', async (stops) => {
  const map = await draw(
    `
       P
    a>p>b>>>c
       Q`,
    { 'ab bc': ONEWAY },
  );
  const route = map.route(stops);
  expect(route).toMatchObject({ distance: 0, duration: 0, cost: 0, ways: [] });
  expect(route.geometry.coordinates).toHaveLength(2);
});

describe('fragments', () => {
  // 100 m a column: ab and the island ij have over 5 km each; the car parks cd and ef do not.
  const picture = `
    a------P-------Q-------------------------------------------b
           c-d     g


           e-f

    i-----------------------------------------------------------j`;
  const drawParks = () => draw(picture, 'ab cd ef ij', { scale: 100, at: {} });

  test('an end on a detached car park moves to the network, with a notice', async () => {
    const map = await drawParks();
    expect([map.path('ac'), map.path('ca'), map.path('acb')]).toEqual(['aP', 'Pa', 'aPb']);
    expect(map.route('ac').notices).toEqual([
      { code: 'point_moved', point: 1, message: expect.stringContaining('200 m') },
    ]);
    expect(map.route('ac').points[1]).toMatchObject({ name: 'ab', offsetMeters: 200 });
  });

  test('a route within the car park stays there', async () => {
    const map = await drawParks();
    expect(map.route('cd')).toMatchObject({ ways: [map.wayId('cd')], notices: [] });
  });

  test('a stop that moves for one leg moves for the leg before it too', async () => {
    const map = await drawParks();
    expect(map.route('cdb').notices.map(({ point }) => point)).toEqual([0, 1]);
  });

  test('an end moves no more than 500 m, and never off a real island', async () => {
    const map = await drawParks();
    expect([map.path('ae'), map.path('ai')]).toEqual(['no_route', 'no_route']);
  });

  test('a yard behind a low bridge is no fragment, so its end does not move', async () => {
    const map = await draw(
      `
      a-----------------------------------------------------------b
                                                                  c-d`,
      { 'ab cd': {}, bc: { maxheight: '1.5' } },
      { scale: 100 },
    );
    expect(map.path('ad')).toBe('no_route');
  });
});

describe('a point over 2 km from any road', () => {
  const drawFar = () => draw('a---b-------------------p-q', 'ab', { scale: 100 });

  test('is off the map, and the error names it and the distance', async () => {
    const { router, places } = await drawFar();
    expect(() => router.route({ points: [places.a, places.q] })).toThrow(
      expect.objectContaining({
        code: 'off_map',
        message: expect.stringMatching(/^Point 2 .* is 2\.2 km from/),
        details: { point: 1, offsetMeters: 2200 },
      }),
    );
    expect(() => router.route({ points: [places.q, places.q] })).not.toThrow(/swapped/);
    expect(() => router.route({ points: [places.q, places.q] })).toThrow(/Point 1/);
  });

  test('is told when latitude and longitude look swapped', async () => {
    const { router, places } = await drawFar();
    expect(() => router.route({ points: [places.a, { lat: places.b.lon, lon: places.b.lat }] })).toThrow(/swapped/);
  });
});

test.each([
  { tunnel: 'yes' },
  { highway: 'motorway' },
  { highway: 'trunk', bridge: 'yes' },
  { route: 'ferry', motorcar: 'yes' },
])('a surface street about as near is preferred to %j', async (tags) => {
  const picture = `
    a-----------------------------------------------------b
         p                                            q

    c--------d`;
  const map = await draw(picture, { ab: tags, cd: {} }, { scale: 5 });
  const nameAt = (letter) => map.router.nearest({ point: map.places[letter] }).results[0].name;
  expect([nameAt('p'), nameAt('q')]).toEqual(['cd', 'ab']);
});

describe('a stop in the middle of a route', () => {
  const picture = `
    a-p-b-q-c---d
            |
            e`;

  test('lets a car turn round', async () => {
    const map = await draw(picture, 'ab bc cd ce');
    expect(map.path('pqa')).toBe('pbqba');
    expect(map.route('pqa').legs.map(({ distance }) => distance)).toEqual([0.1, 0.15]);
  });

  test('is driven on from, to where three roads meet, when turnAtStops is false', async () => {
    const map = await draw(picture, 'ab bc cd ce');
    expect(map.path('pqa', { turnAtStops: false })).toBe('pbqcba');
    expect(map.path('pba', { turnAtStops: false })).toBe('pbcba');
    expect(map.path('pda', { turnAtStops: false })).toBe('pbcdcba');
  });

  test('does not get a car past a bollard', async () => {
    const map = await draw(picture, 'ab bc cd ce', { nodes: { b: { barrier: 'bollard' } } });
    expect([map.path('abc'), map.path('aba'), map.path('abbc')]).toEqual(['no_route', 'aba', 'no_route']);
  });
});
