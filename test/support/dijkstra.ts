// Two references that share no search code with the engine.
import { INFINITE, LOCAL_ZONE_PENALTY } from '../../engine/cost/cost-model.js';
import { isLocal, isReverse, mayDrive } from './car-rules.js';
import { metersBetween } from './geometry.js';

/** The textbook algorithm. `expand` yields [state, cost] pairs, and the state 'goal' ends it. */
export function dijkstra(starts, expand, keyOf = (state) => state) {
  const open = [...starts];
  const settled = new Set();
  while (open.length > 0) {
    const [state, cost] = open.sort((a, b) => b[1] - a[1]).pop();
    if (state === 'goal') return cost;
    if (settled.has(keyOf(state))) continue;
    settled.add(keyOf(state));
    for (const [next, step] of expand(state)) open.push([next, cost + step]);
  }
  return undefined;
}

/**
 * The shortest legal distance in centimetres through stops of { segment, share }, from the extract alone.
 * A state is the next stop and the segments last driven.
 */
export function shortestOnExtract(network, stops, turnAtStops) {
  const centimeters = ({ from, to }) => 100 * metersBetween(from, to);
  const shareOn = (segment, stop) =>
    segment === stop.segment ? stop.share : isReverse(segment, stop.segment) ? 1 - stop.share : undefined;
  const leaving = (stop) =>
    network.segments
      .filter((segment) => mayDrive(segment) && shareOn(segment, stops[stop]) !== undefined)
      .map((segment) => [{ stop: stop + 1, driven: [segment], share: shareOn(segment, stops[stop]) }, 0]);

  function* expand({ stop, driven, share }) {
    const last = driven.at(-1);
    const stopShare = shareOn(last, stops[stop]);
    if (stopShare >= share) {
      const toStop = (stopShare - share) * centimeters(last);
      if (stop === stops.length - 1) yield ['goal', toStop];
      else if (turnAtStops) yield* leaving(stop).map(([state]) => [state, toStop]);
      else yield [{ stop: stop + 1, driven, share: stopShare }, toStop];
    }
    for (const next of network.exitsByNode.get(last.to)) {
      if (network.objection(driven, next)) continue;
      const remembered = Math.max(1, ...network.rulesUnderWay([...driven, next]).map(({ length }) => length));
      const penalty = isLocal(next) && !isLocal(last) ? LOCAL_ZONE_PENALTY : 0;
      yield [
        { stop, driven: [...driven, next].slice(-remembered), share: 0 },
        (1 - share) * centimeters(last) + penalty,
      ];
    }
  }
  const keyOf = ({ stop, driven, share }) =>
    `${stop} ${share} ${driven.map((segment) => network.segments.indexOf(segment))}`;
  return dijkstra(leaving(0), expand, keyOf);
}

/** The exact least cost between two places in mid-road, on the imported turn graph with the engine's cost model. */
export function cheapestOnGraph({ turns }, costs, from, to) {
  const shareOn = (edge, place) => (edge >> 1 !== place.road ? undefined : edge & 1 ? 1 - place.share : place.share);
  const starts = [2 * from.road, 2 * from.road + 1]
    .filter((edge) => costs.isOpen(edge))
    .flatMap((edge) => {
      const [start, end] = [shareOn(edge, from), shareOn(edge, to)];
      return [
        [turns.edgeVertex[edge], costs.edgeCost(edge, 1 - start)],
        ...(end >= start ? [['goal', costs.edgeCost(edge, end - start)]] : []),
      ];
    });
  return dijkstra(starts, function* (vertex) {
    for (let turn = turns.firstTurn[vertex]; turn < turns.firstTurn[vertex + 1]; turn++) {
      if (costs.turnCost(vertex, turn, 1) === INFINITE) continue;
      const end = shareOn(turns.vertexEdge[turns.turnHead[turn]], to);
      if (end !== undefined) yield ['goal', costs.turnCost(vertex, turn, end)];
      yield [turns.turnHead[turn], costs.turnCost(vertex, turn, 1)];
    }
  });
}
