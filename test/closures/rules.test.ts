import { describe, expect, test } from 'vitest';
import { LOCAL_ZONE_PENALTY } from '../../engine/cost/cost-model.js';
import { DETOUR, DIRECT, drawWithDetour } from '../support/detour.js';
import { draw, ONEWAY } from '../support/draw.js';

const errorOf = (map, stops, request) => {
  try {
    return map.router.route({ points: [...stops].map((letter) => map.places[letter]), ...request });
  } catch (error) {
    return error;
  }
};

describe('with no way round', () => {
  const picture = 'a---b-p-q-r-s-c---d';

  test('no_route names the closure, and no end moves', async () => {
    const map = await draw(picture, 'ab bc cd');
    const { id } = await map.closures.add({ way: map.wayId('bc'), reason: 'Flood' });
    expect([map.path('ad'), map.path('da'), map.path('ab'), map.path('cd')]).toEqual([
      'no_route',
      'no_route',
      'ab',
      'cd',
    ]);
    expect(errorOf(map, 'ad')).toMatchObject({
      message: expect.stringContaining(`${id} (Flood)`),
      details: { blockedBy: [{ kind: 'closure', id, reason: 'Flood' }] },
    });
    await map.closures.remove(id);
    expect(map.path('ad')).toBe('abcd');
  });

  test('a stop on the open part of a street is reached from its own side', async () => {
    const map = await draw(picture, 'abcd');
    await map.closures.add({ geometry: map.line('qr') });
    expect(['ap', 'ds', 'pa', 'aq', 'as', 'ps'].map((stops) => map.path(stops))).toEqual([
      'abp',
      'dcs',
      'pba',
      'abq',
      'no_route',
      'no_route',
    ]);
    expect(map.route('ap').notices).toEqual([]);
  });

  test('a closure makes a dead end, where a vehicle that does not turn at stops may turn', async () => {
    const map = await draw(picture, 'ab bc cd');
    await map.closures.add({ way: map.wayId('cd') });
    expect(map.meters('apa', { turnAtStops: false })).toBe(300);
  });

  test('a stop on a closed stretch moves to the nearest open place that can be reached, with a notice', async () => {
    const map = await draw(picture, 'abcd');
    const { id } = await map.closures.add({ geometry: map.line('ps') });
    expect(['aq', 'ar', 'dq', 'ra', 'ara'].map((stops) => map.path(stops))).toEqual([
      'abp',
      'abp',
      'dcs',
      'pba',
      'abpba',
    ]);
    expect(map.route('ar').notices).toMatchObject([
      { code: 'point_moved', point: 1, closures: [id], message: expect.stringContaining(id) },
    ]);
    expect(map.route('ar').points[1].offsetMeters).toBe(100);
  });

  test('a stop on a fragment does not move to get round a closure', async () => {
    const long = `
      a-----------------------------------------------------------b
                                                                  c>d`;
    const map = await draw(long, { ab: {}, 'bc cd': ONEWAY }, { scale: 100 });
    await map.closures.add({ way: map.wayId('bc') });
    expect(map.path('ad')).toBe('no_route');
  });

  test('no_route names each closure in a row, and not one that has a way round', async () => {
    const chain = `
      a---b---c---d---g---h
          e---f`;
    const map = await draw(chain, 'ab bc befc cd dg gh');
    for (const way of ['bc', 'cd', 'gh']) await map.closures.put(way, { way: map.wayId(way), direction: 'forward' });
    expect(errorOf(map, 'ah').details.blockedBy.map(({ id }) => id)).toEqual(['cd', 'gh']);
  });

  test('no_route names the closures on each way round, and no other', async () => {
    const map = await drawWithDetour({});
    await map.closures.put('one', { way: map.wayId('bnc') });
    await map.closures.put('two', { way: map.wayId('befc') });
    await map.closures.put('other', { way: map.wayId('ab'), direction: 'backward' });
    expect(errorOf(map, 'ad').details.blockedBy.map(({ id }) => id)).toEqual(['one', 'two']);
  });
});

describe('with a way round', () => {
  const closing = async (closure) => {
    const map = await drawWithDetour({});
    return { ...map, closure: await map.closures.add({ way: map.wayId('bnc'), ...closure }) };
  };
  const bothWays = (map, request) => [map.path('ad', request), [...map.path('da', request)].reverse().join('')];

  test.each([
    [{}, [DETOUR, DETOUR]],
    [{ direction: 'forward' }, [DETOUR, DIRECT]],
    [{ direction: 'backward' }, [DIRECT, DETOUR]],
    [{ vehicles: ['truck', 'van'] }, [DIRECT, DIRECT]],
    [{ vehicles: ['car'] }, [DETOUR, DETOUR]],
    [{ maxHeight: 1.7, maxWidth: `6'3"`, maxWeight: '8000 lb' }, [DIRECT, DIRECT]],
    [{ maxHeight: 1.6 }, [DETOUR, DETOUR]],
    [{ maxWidth: '6 ft' }, [DETOUR, DETOUR]],
    [{ maxWeight: 1.5, speedKmh: 200 }, [DETOUR, DETOUR]],
    [{ speedKmh: 20 }, [DIRECT, DIRECT]],
    [{ speedKmh: 1 }, [DETOUR, DETOUR]],
    [{ localAccess: true }, [DETOUR, DETOUR]],
  ])('%j', async (closure, paths) => expect(bothWays(await closing(closure))).toEqual(paths));

  test('a speed cap slows only its stretch, never speeds it up, and the lowest of two holds', async () => {
    const map = await draw('a---p---q---b', 'ab');
    const usual = map.route('ab').duration;
    await map.closures.add({ way: map.wayId('ab'), speedKmh: 100 });
    expect(map.route('ab').duration).toBe(usual);
    await map.closures.add({ geometry: map.line('aq'), speedKmh: 10 });
    await map.closures.add({ geometry: map.line('pq'), speedKmh: 5 });
    for (const optimize of ['time', 'distance'])
      expect(map.route('ab', { optimize }).duration).toBeCloseTo(36 + 72 + usual / 3, 0);
  });

  test('local access reaches and leaves a stop, at one penalty', async () => {
    const map = await closing({ localAccess: true });
    const usual = (await drawWithDetour({})).route('aq');
    expect(map.route('aq')).toMatchObject({ duration: usual.duration, cost: usual.cost + LOCAL_ZONE_PENALTY });
    expect([map.path('pd'), map.path('bc')]).toEqual(['pncd', 'befc']);
    expect(map.route('pd').cost).toBeLessThan(LOCAL_ZONE_PENALTY);
  });

  test('of two closures that overlap, one still holds when the other is removed', async () => {
    const map = await closing({});
    const { id } = await map.closures.add({ geometry: map.line('pq') });
    await map.closures.remove(map.closure.id);
    expect(map.path('ad')).toBe(DETOUR);
    await map.closures.remove(id);
    expect(map.path('ad')).toBe(DIRECT);
  });

  test('on request, a diverted route names the closure, with the extra time and distance', async () => {
    const usual = (await drawWithDetour({})).route('ad');
    const map = await closing({ reason: 'Parade' });
    await map.closures.add({ way: map.wayId('ab'), direction: 'backward' });
    const route = map.route('ad', { explain: true });
    expect(route.notices).toMatchObject([
      {
        code: 'diverted',
        closures: [map.closure.id],
        extraDistance: 0.4,
        extraDuration: expect.closeTo(route.duration - usual.duration, 0),
        message: expect.stringMatching(/\(Parade\).* 1 min more and 400 m more/),
      },
    ]);
    expect([map.route('ad').notices, map.route('ab', { explain: true }).notices]).toEqual([[], []]);
  });

  test.each([
    [
      { from: '2030-03-01T08:00', until: '2030-03-01T09:00' },
      ['2030-03-01T08:00+01:00', '2030-03-01T07:30Z'],
      ['2030-03-01T07:55', '2030-03-01T09:00'],
    ],
    [
      { from: '2030-03-01', until: '2030-03-02' },
      ['2030-03-01', '2030-03-02T23:55'],
      ['2030-02-28T23:55', '2030-03-03'],
    ],
    // 1 March 2030 is a Friday, and clocks go forward on the 31st.
    [
      { schedule: [{ days: ['fri'], from: '22:00', until: '05:00' }] },
      ['2030-03-01T22:00', '2030-03-02T04:55', '2030-07-05T20:00Z'],
      ['2030-03-01T04:00', '2030-03-02T05:00', '2030-03-02T23:00'],
    ],
    [
      { schedule: [{ from: '03:00', until: '04:00' }] },
      ['2030-03-30T02:10Z', '2030-03-31T01:10Z'],
      ['2030-03-30T01:10Z', '2030-03-31T02:10Z'],
    ],
    [
      { schedule: [{ days: ['sat', 'sun'] }], until: '2030-03-03T12:00' },
      ['2030-03-02T00:00', '2030-03-03T00:00'],
      ['2030-03-01T23:55', '2030-03-03T12:00', '2030-03-09'],
    ],
  ])("%j holds in the road's own time", async (times, closed, open) => {
    const map = await closing(times);
    for (const departAt of closed) expect(map.path('ad', { departAt }), departAt).toBe(DETOUR);
    for (const departAt of open) expect(map.path('ad', { departAt }), departAt).toBe(DIRECT);
  });
});

describe('a road is judged when the vehicle gets there', () => {
  const inMinutes = (minutes) => new Date(Date.now() + minutes * 60_000).toISOString();
  const farAway = async (times) => {
    const picture = `
      a---b-p-c---d
          e---f`;
    const map = await draw(picture, { ab: { route: 'ferry', duration: '20' }, 'bc cd befc': {} });
    await map.closures.add({ way: map.wayId('bc'), ...times });
    return map;
  };

  test('one that closes in ten minutes, and is reached in twenty, is avoided', async () => {
    const map = await farAway({ from: inMinutes(10) });
    expect([map.path('ad'), map.path('abd'), map.path('ad', { optimize: 'distance' }), map.path('bd')]).toEqual([
      'abefcd',
      'abefcd',
      'abefcd',
      'bcd',
    ]);
    expect(map.route('ap').notices).toMatchObject([{ code: 'point_moved' }]);
  });

  test('one that reopens before then is not', async () => {
    const map = await farAway({ until: inMinutes(10) });
    expect([map.path('ad'), map.path('ap'), map.path('bd')]).toEqual(['abcd', 'abp', 'befcd']);
  });

  test('a stretch far along a road is judged when the vehicle gets to the stretch', async () => {
    const map = await draw('a---------x-y-b', 'axyb', { scale: 1000 });
    await map.closures.put('works', { geometry: map.line('xy'), from: inMinutes(10) });
    expect(map.path('ab')).toBe('no_route');
    await map.closures.put('works', { geometry: map.line('xy'), until: inMinutes(10) });
    expect([map.path('ab'), map.path('ba')]).toEqual(['axyb', 'no_route']);
  });

  test('a vehicle does not circle until a road opens', async () => {
    const picture = `
      e---f
      a---b-q-c---d`;
    const map = await draw(picture, 'ab bc cd aefb');
    await map.closures.add({ geometry: map.line('qc'), from: '2030-01-01T00:00', until: '2030-01-01T00:00:30' });
    const at = (time) => ['ad', 'bd'].map((stops) => map.path(stops, { departAt: `2030-01-01T${time}` }));
    expect(at('00:00:00')).toEqual(['no_route', 'no_route']);
    expect(at('00:00:15')).toEqual(['abcd', 'no_route']);
  });

  test('nor does it take a way round of many hours to outlast a closure, when the trip is short', async () => {
    const picture = `
      a---b---c---d
      e---f`;
    const map = await draw(picture, { 'ab bc cd': {}, aefb: { route: 'ferry', duration: '05:00' } });
    await map.closures.add({ way: map.wayId('ab') });
    await map.closures.put('works', { way: map.wayId('bc'), until: inMinutes(100) });
    expect(map.path('ad')).toBe('aefbcd');
    await map.closures.put('works', { way: map.wayId('bc'), until: inMinutes(240) });
    expect(map.path('ad')).toBe('no_route');
  });

  test('one that the hierarchy holds is open to a trip that outlasts it', async () => {
    const map = await draw('a---b---c---d', { ab: { route: 'ferry', duration: '05:00' }, 'bc cd': {} });
    await map.closures.add({ way: map.wayId('bc'), until: inMinutes(240) });
    map.router.prepare();
    expect([map.path('ad'), map.path('bd')]).toEqual(['abcd', 'no_route']);
  });
});

describe('rerouting', () => {
  // The upper way is the better by a little.
  const picture = `
    a-p-b-------------------------------c---d
      q e-------------------------------f`;
  const drive = async () => {
    const map = await draw(picture, { 'ab bc cd qe': {}, befc: { maxspeed: '37' } });
    const reroute = (stops, options) => {
      const { ways, notices } = map.route(stops, { currentWays: ['ab', 'befc', 'cd'].map(map.wayId), ...options });
      return [ways.includes(map.wayId('befc')), notices.at(-1).cause ?? notices.at(-1).code];
    };
    return { map, reroute };
  };

  test('keeps the current route unless a new one is better by the margin', async () => {
    const { map, reroute } = await drive();
    expect(map.path('pd')).toBe('pbcd');
    expect([reroute('pd', { rerouteMargin: 0.2 }), reroute('pd', { rerouteMargin: 0.01 })]).toEqual([
      [true, 'route_kept'],
      [false, 'better'],
    ]);
  });

  test('gives it up when it is blocked, or has been left', async () => {
    const { map, reroute } = await drive();
    expect(reroute('qd')[1]).toBe('off_route');
    await map.closures.add({ way: map.wayId('befc') });
    expect(reroute('pd', { rerouteMargin: 1 })).toEqual([false, 'blocked']);
  });

  test('takes a fix that is a little nearer to another road as on the route', async () => {
    const map = await draw(
      `
      a>>>>>>>>>>>>>>>>>>>b

             p
      d<<<<<<<<<<<<<<<<<<<c`,
      { 'ab bc cd da': ONEWAY },
      { scale: 2.5 },
    );
    expect([
      map.route('pb').points[0].name,
      map.route('pb', { currentWays: [map.wayId('ab')] }).points[0].name,
    ]).toEqual(['cd', 'ab']);
  });
});

test('a stop that has moved off a closure to a street with no way out goes on to the next open place', async () => {
  const picture = `
    a-------b---c---p---d---e
            |       s
            g-------h`;
  const far = { x: { lat: 50, lon: 8.9 }, y: { lat: 50, lon: 9.1 } };
  const map = await draw(picture, { 'xa ab bc cd de ey': {}, bghs: { oneway: 'yes' } }, { at: far });
  await map.closures.add({ way: map.wayId('cd') });
  expect(map.path('ap')).toBe('abghs');
  expect(map.route('apa')).toMatchObject({ notices: [{ code: 'point_moved', point: 1 }] });
});
