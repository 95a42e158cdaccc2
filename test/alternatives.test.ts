import { describe, expect, test } from 'vitest';
import { CostModel, INFINITE, LOCAL_ZONE_PENALTY } from '../engine/cost/cost-model.js';
import { CAR } from '../engine/cost/vehicle.js';
import { MapFile } from '../engine/map/map-file.js';
import { RoadMap } from '../engine/map/road-map.js';
import { Snapper } from '../engine/queries/snap.js';
import { openMap } from '../index.js';
import { mayDrive } from './support/car-rules.js';
import { checkPath } from './support/check-path.js';
import { dijkstra } from './support/dijkstra.js';
import { draw, importExtract, routeOrCode, squareAround } from './support/draw.js';
import { between, METERS_PER_DEGREE } from './support/geometry.js';
import { randomMap } from './support/random-map.js';
import { ReferenceNetwork } from './support/reference-network.js';

/** On a map just opened there is no metric, and A* asks for none. `hierarchy` waits for one. */
const SOURCES = ['astar', 'hierarchy'];

function routeFrom(algorithm, { router, report }, request) {
  const chosen = algorithm === 'astar' ? openMap(report.path) : router;
  const route = routeOrCode(chosen, { algorithm, alternatives: 3, ...request });
  if (chosen !== router) chosen.close();
  return route;
}

/** The ways of the main route and of each alternative, by name. Both sources of candidates must agree. */
function routes(map, names, stops, request = {}) {
  const points = [...stops].map((letter) => map.places[letter]);
  const [cold, warm] = SOURCES.map((algorithm) => {
    const main = routeFrom(algorithm, map, { points, ...request });
    return [main, ...main.alternatives].map(({ ways }) =>
      names.filter((name) => ways.includes(map.wayId(name))).join('+'),
    );
  });
  expect(warm).toEqual(cold);
  return warm;
}

describe('with four roads between two junctions', () => {
  const PICTURE = `
         g                                                                             h


        c                                       m                                       d
    s   a                                                                               b   t

        e                                                                               f`;
  const NAMES = ['ab', 'cmd', 'ef', 'gh'];
  const [straight, north, south, far] = NAMES;
  const fourRoads = (tags = {}) =>
    draw(PICTURE, { 'sa ac db ae fb ag hb': {}, bt: {}, ab: {}, cmd: {}, ef: {}, gh: {}, ...tags });
  const found = (map, request, stops = 'st') => routes(map, NAMES, stops, request);

  test('gives as many as are asked for, cheapest first', async () => {
    const map = await fourRoads();
    const shortest = { optimize: 'distance' };
    expect(found(map, shortest)).toEqual([straight, north, south, far]);
    expect(found(map, { ...shortest, alternatives: 1 })).toEqual([straight, north]);
  });

  test('leaves out a road that is too slow', async () => {
    const map = await fourRoads({ gh: { maxspeed: '10' } });
    expect(found(map)).toEqual([straight, north, south]);
  });

  test('keeps to the limits of the vehicle', async () => {
    const map = await fourRoads({ cmd: { maxheight: '3' } });
    const truck = (height) => found(map, { vehicle: { type: 'truck', height }, optimize: 'distance', alternatives: 1 });
    expect(truck(2.8)).toEqual([straight, north]);
    expect(truck(3.5)).toEqual([straight, south]);
  });

  test('keeps out of avoided roads and areas', async () => {
    const map = await fourRoads({ ef: { toll: 'yes' } });
    expect(found(map, { avoid: { tolls: true } })).toEqual([straight, north, far]);
    const areas = [squareAround(map.places.m, 20)];
    expect(found(map, { avoid: { areas } })).toEqual([straight, south, far]);
  });

  test('follows a closure as it comes and goes', async () => {
    const map = await fourRoads();
    expect(found(map)).toContain(north);
    await map.closures.put('works', { way: map.wayId(north) });
    expect(found(map)).toEqual([straight, south, far]);
    await map.closures.remove('works');
    expect(found(map)).toContain(north);
  });

  test('judges a timed rule when the vehicle gets there', async () => {
    const map = await fourRoads({ cmd: { 'motor_vehicle:conditional': 'no @ (08:00-10:00)' } });
    expect(found(map, { departAt: '2090-03-01T07:00' })).toContain(north);
    expect(found(map, { departAt: '2090-03-01T07:59:55' })).toEqual([straight, south, far]);
  });

  test('takes no short cut through a local zone, and does not let the penalty at a stop widen the stretch', async () => {
    const map = await fourRoads({ cmd: { access: 'destination' }, bt: { access: 'private' }, gh: { maxspeed: '10' } });
    expect(found(map)).toEqual([straight, south]);
  });

  test('gives none with a via point, or between points in one place', async () => {
    const map = await fourRoads();
    expect(found(map, {}, 'sat')).toEqual([straight]);
    expect(found(map, {}, 'ss')).toEqual(['']);
  });
});

test('a way round one block is not an alternative', async () => {
  const map = await draw(
    `
                        c     d
    s                   a     b                   t`,
    'sa ab bt acdb',
  );
  expect(routes(map, ['ab', 'acdb'], 'st', { optimize: 'distance' })).toEqual(['ab']);
});

test('a hop off an alternative and back is not another', async () => {
  const map = await draw(
    `
                                   g   h
        c                          e   f                          d
    s   a                                                         b   t`,
    'sa ab bt ace ef fdb eghf',
  );
  expect(routes(map, ['ab', 'ef', 'eghf'], 'st', { optimize: 'distance' })).toEqual(['ab', 'ef']);
});

test('a route that must turn round in a dead end is not an alternative', async () => {
  const picture = `
        e
        c                                                         d
    s   a                                                         b   t`;
  const found = async (turns) =>
    routes(await draw(picture, 'sa ab bt ac ce cd db', { turns }), ['ab', 'cd'], 'st', { optimize: 'distance' });
  expect(await found([])).toEqual(['ab', 'cd']);
  expect(await found([['no_right_turn', 'ac', 'c', 'cd']])).toEqual(['ab']);
});

/** A route as the vertices that it drives, each with its cost and length, read from its line and the turn graph. */
function stepsOf(route, { graph }, costs, [from, to]) {
  const { firstTurn, turnHead, vertexEdge, edgeVertex } = graph.turns;
  const { firstPoint, pointPosition, roadLengthMeters } = graph.roads;
  const line = route.geometry.coordinates.slice(1, -1).map((point) => point.map((value) => Math.round(value * 1e7)));
  const pointsOf = (edge) => {
    const points = [];
    for (let point = firstPoint[edge >> 1]; point < firstPoint[(edge >> 1) + 1]; point++)
      points.push([pointPosition[2 * point + 1], pointPosition[2 * point]]);
    return edge & 1 ? points.reverse() : points;
  };
  const fits = (points, at) => points.every((point, index) => String(point) === String(line[at + index]));
  const shareOn = (edge, { share }) => (edge & 1 ? 1 - share : share);
  const step = (vertex, share, cost) => {
    const edge = vertexEdge[vertex];
    return { vertex, edge, cost, meters: share * roadLengthMeters[edge >> 1], end: String(pointsOf(edge).at(-1)) };
  };

  const [backward, forward] = [firstPoint[from.road], firstPoint[from.road + 1] - 1];
  const [edge, ahead] = [
    [2 * from.road, forward - from.point],
    [2 * from.road + 1, from.point + 1 - backward],
  ].find(([way, count]) => fits(pointsOf(way).slice(-count), 0));
  const share = 1 - shareOn(edge, from);
  const steps = [step(edgeVertex[edge], share, costs.edgeCost(edge, share))];
  for (let at = ahead; ;) {
    const tail = steps.at(-1).vertex;
    const turns = Array.from({ length: firstTurn[tail + 1] - firstTurn[tail] }, (_, index) => firstTurn[tail] + index);
    const onward = (turn) => pointsOf(vertexEdge[turnHead[turn]]).slice(1);
    const whole = turns.find((turn) => fits(onward(turn), at));
    const isLast = (turn) =>
      vertexEdge[turnHead[turn]] >> 1 === to.road && fits(onward(turn).slice(0, line.length - at), at);
    const turn = whole ?? turns.find(isLast);
    const part = whole === undefined ? shareOn(vertexEdge[turnHead[turn]], to) : 1;
    steps.push(step(turnHead[turn], part, costs.turnCost(tail, turn, part)));
    if (whole === undefined) return steps;
    at += onward(turn).length;
  }
}

const sum = (steps, valueOf) => steps.reduce((total, step) => total + valueOf(step), 0);
const driving = ({ cost }) => cost % LOCAL_ZONE_PENALTY;
const penalties = (steps) => steps.filter(({ cost }) => cost >= LOCAL_ZONE_PENALTY).length;
const isOn = (steps) => (step) => steps.some(({ edge }) => edge === step.edge);
const revisited = (steps) =>
  steps
    .slice(0, -1)
    .map(({ end }) => end)
    .filter((end, index, ends) => ends.indexOf(end) < index);

function cheapestBetween({ firstTurn, turnHead }, costs, from, to) {
  return dijkstra([[from, 0]], function* (vertex) {
    if (vertex === to) yield ['goal', 0];
    for (let turn = firstTurn[vertex]; turn < firstTurn[vertex + 1]; turn++)
      if (costs.turnCost(vertex, turn, 1) < INFINITE) yield [turnHead[turn], costs.turnCost(vertex, turn, 1)];
  });
}

function checkAlternative(steps, earlier, turns, costs) {
  const [main] = earlier;
  expect(penalties(steps)).toBeLessThanOrEqual(penalties(main));
  expect(sum(steps, driving)).toBeLessThanOrEqual(1.25 * sum(main, driving));
  for (const other of earlier) {
    const shared = sum(steps.filter(isOn(other)), ({ edge, meters }) =>
      Math.min(meters, other.find((step) => step.edge === edge).meters),
    );
    expect(shared).toBeLessThanOrEqual(0.7 * sum(main, ({ meters }) => meters) + 1e-3);
  }
  expect(revisited(main)).toEqual(expect.arrayContaining(revisited(steps)));

  const whole = steps.slice(0, -1);
  const span =
    0.25 *
    sum(
      whole.filter((step) => !isOn(main)(step)),
      driving,
    );
  whole.forEach(({ vertex }, first) => {
    const fitting = (_, last) => last > first && sum(whole.slice(first + 1, last + 1), driving) <= span;
    const piece = whole.filter(fitting);
    if (piece.length > 0)
      expect(cheapestBetween(turns, costs, vertex, piece.at(-1).vertex)).toBe(sum(piece, ({ cost }) => cost));
  });
}

/** Large enough for a piece of a route to span several roads, which it seldom does on a `randomMap`. */
function largeGrid(seed) {
  const side = 16;
  const { random, pick } = randomMap(seed);
  const degrees = (step) => Number((((step + 0.6 * random()) * 60) / METERS_PER_DEGREE).toFixed(7));
  const nodes = Array.from({ length: side * side }, (_, index) => ({
    id: index + 1,
    lat: 1 + degrees(Math.floor(index / side)),
    lon: 30 + degrees(index % side),
    tags: {},
  }));
  const ways = nodes
    .flatMap(({ id }) => [
      [id, id % side ? id + 1 : Infinity],
      [id, id + side],
    ])
    .filter(([, to]) => to <= nodes.length && random() < 0.8)
    .map((refs, index) => ({ id: index + 1, refs, tags: { highway: pick(['residential', 'tertiary', 'primary']) } }));
  return { extract: { nodes, ways, relations: [] }, random, pick };
}

/** Few maps have a candidate whose only fault is a short cut. The first few from here do. */
const FIRST_SEED = 63;

test.each(SOURCES)(
  'on random maps, alternatives after %s keep every bound',
  { timeout: 120_000 },
  async (algorithm) => {
    let count = 0;
    for (let seed = FIRST_SEED; seed < FIRST_SEED + Number(process.env.RANDOM_MAPS ?? 9); seed++) {
      const { extract, random, pick } = seed % 3 === 0 ? largeGrid(seed) : randomMap(seed);
      const network = new ReferenceNetwork(extract);
      const { router, report } = await importExtract(extract);
      const file = new MapFile(report.path);
      const map = new RoadMap(file);
      for (let trip = 0; trip < 20; trip++) {
        const optimize = pick(['time', 'distance']);
        const points = [0, 1]
          .map(() => pick(network.segments.filter(mayDrive)))
          .map(({ from, to }) => between(from, to, 0.05 + 0.9 * random()));
        const main = routeFrom(algorithm, { router, report }, { points, optimize });
        const costs = new CostModel(map.graph, CAR, optimize);
        const places = points.map((point) => new Snapper(map, costs).forStop(point));
        if (!main.alternatives?.length || main.notices.length > 0 || places[0].road === places[1].road) continue;

        const all = [main, ...main.alternatives];
        const steps = all.map((route) => stepsOf(route, map, costs, places));
        expect(all.map(({ cost }) => cost)).toEqual(
          steps.map((own) => sum(own, ({ cost }) => cost)).sort((a, b) => a - b),
        );
        main.alternatives.forEach((route, index) => {
          checkPath(route, network);
          expect(route.points.map(({ lat, lon }) => [lat, lon])).toEqual(main.points.map(({ lat, lon }) => [lat, lon]));
          checkAlternative(steps[index + 1], steps.slice(0, index + 1), map.graph.turns, costs);
          count++;
        });
      }
      router.close();
      file.close();
    }
    expect(count).toBeGreaterThan(40);
  },
);
