import assert from 'node:assert/strict';
import { isReverse, mayDrive } from './car-rules.js';
import { metersBetween, shareAlong } from './geometry.js';

const samePlace = (a, b) => Math.hypot(a.lat - b.lat, a.lon - b.lon) < 1.5e-7;

/** The OSM segments under a line, taking the route's ways in order. Undefined if there is no such sequence. */
function segmentsUnder(line, ways, network) {
  const carries = (segment, step) => {
    const [start, end] = [line[step], line[step + 1]].map((point) => shareAlong(segment.from, segment.to, point));
    return (
      start < end &&
      (step === 0 || samePlace(segment.from, line[step])) &&
      (step === line.length - 2 || samePlace(segment.to, line[step + 1]))
    );
  };
  const hasNoLength = (way) => network.segmentsByWay.get(way).some(({ from, to }) => samePlace(from, to));
  // Two ways may share a segment, so every reading is kept until it fails.
  let readings = [{ way: -1 }];
  for (let step = 0; step < line.length - 1; step++) {
    const byWay = new Map();
    for (const previous of readings) {
      for (let way = Math.max(0, previous.way); way < ways.length; way++) {
        const fitting = network.segmentsByWay.get(ways[way]).filter((segment) => carries(segment, step));
        // Where a way doubles back on itself, going on along it looks just like turning round.
        const onward = fitting.find(
          (segment) => mayDrive(segment) && !(previous.segment && isReverse(previous.segment, segment)),
        );
        if (fitting.length > 0 && !byWay.has(way))
          byWay.set(way, { way, segment: onward ?? fitting.find(mayDrive) ?? fitting[0], previous });
        if (way > previous.way && !hasNoLength(ways[way])) break;
      }
    }
    readings = [...byWay.values()];
  }
  let reading = readings.find(({ way }) => ways.slice(way + 1).every(hasNoLength));
  if (!reading) return undefined;
  const segments = [];
  for (; reading.segment; reading = reading.previous) segments.push(reading.segment);
  return segments.reverse();
}

/** Whether the plain rules know everything that could make a node a dead end for a car. */
function isPlain(node, network) {
  const hasRareTags = (tags = {}) =>
    Object.keys(tags).some((key) => /conditional|^(barrier|access|vehicle|motor|max[hwla]|hov|smoothness)/.test(key));
  const isStreet = ({ tags }) =>
    /^(primary|secondary|tertiary|residential|unclassified)$/.test(tags.highway) && !hasRareTags(tags);
  return (
    !network.timedNodes.has(node.id) &&
    !hasRareTags(node.tags) &&
    network.exitsByNode.get(node).every(({ way }) => isStreet(way))
  );
}

/** Checks a route between two points, in km, against the extract itself. Throws what is wrong. */
export function checkPath(route, network) {
  const line = route.geometry.coordinates.map(([lon, lat]) => ({ lat, lon }));
  const [start, end] = route.points.map(({ lat, lon }) => ({ lat, lon }));
  assert.deepEqual([line[0], line.at(-1)], [start, end], 'The line must start and end at the snapped points');
  assert.deepEqual(
    route.legs,
    [{ distance: route.distance, duration: route.duration }],
    'The legs must sum to the totals',
  );
  const meters = line.slice(1).reduce((sum, point, index) => sum + metersBetween(line[index], point), 0);
  assert.ok(
    Math.abs(meters - route.distance * 1000) < 0.6 + meters * 1e-6,
    `The line is ${meters} m, not ${route.distance} km`,
  );
  if (meters < 0.05) return;

  const segments = segmentsUnder(line, route.ways, network);
  assert.ok(segments, 'The line must follow the listed ways, connected and in order');
  assert.ok(mayDrive(segments[0]), `Way ${segments[0].way.id} is closed or one-way`);
  segments.slice(1).forEach((next, index) => {
    const objection = network.objection(segments.slice(Math.max(0, index + 1 - network.longestRule), index + 1), next);
    const isDoubtful = objection?.includes('U-turn') && !isPlain(next.from, network);
    assert.ok(!objection || isDoubtful, `Way ${next.way.id} from node ${next.from.id} ${objection}`);
  });
}

/** Checks a truck's route against the plain limits on its ways. */
export function checkLimits({ ways, vehicle }, network) {
  for (const id of ways) {
    const { tags } = network.segmentsByWay.get(id)[0].way;
    const isPlain = (key) => !Object.keys(tags).some((other) => other.startsWith(`${key}:`));
    for (const size of ['height', 'width', 'length', 'weight']) {
      const limit = Number(tags[`max${size}`]);
      assert.ok(!(limit > 0 && limit < vehicle[size] && isPlain(`max${size}`)), `Way ${id} has max${size} ${limit}`);
    }
    assert.ok(tags.hgv !== 'no' || !isPlain('hgv'), `Way ${id} is closed to trucks`);
  }
}
