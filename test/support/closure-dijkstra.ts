import { INFINITE, LOCAL_ZONE_PENALTY } from '../../engine/cost/cost-model.js';
import { dijkstra } from './dijkstra.js';

function isInForce({ from, until, dailyMinutes }, time) {
  const isInWindow = !dailyMinutes || (Math.floor(time / 60_000) - dailyMinutes[0]) % 1440 < dailyMinutes[1];
  return time >= from && time < until && isInWindow;
}

/**
 * The least cost between two places in mid-road, with its own reading of closures and of the clock, which may be held. Each vertex keeps its cheapest label
 * and is judged at that label's time. A closure is { stretches: [[edge, from, to]], from, until, dailyMinutes, speedKmh,
 * isLocal }, and one that only restricts covers whole edges.
 */
export function cheapestWithClosures({ turns, roads }, costs, closures, departAt, start, end, isHeld = false) {
  const after = (time, duration) => (isHeld ? time : time + duration);
  const shareOn = (edge, place) => (edge >> 1 !== place.road ? undefined : edge & 1 ? 1 - place.share : place.share);

  /** What closures add to driving part of an edge, as [cost, milliseconds, whether it is shut]. */
  function surcharge(before, edge, from, to, time) {
    const covers = ({ stretches }, wanted, a, b) =>
      stretches.some(([other, low, high]) => other === wanted && low < b && high > a);
    const metFrom = (share, when) =>
      closures.filter(({ stretches, ...times }) =>
        stretches.some(
          ([other, low, high]) =>
            other === edge &&
            low < to &&
            high > share &&
            isInForce(times, after(when, costs.edgeDurationMs(edge, Math.max(0, low - share), when))),
        ),
      );
    const met = metFrom(from, time);
    const metAtStart = edge >> 1 === start.road ? metFrom(shareOn(edge, start), departAt) : [];
    const isShut =
      !costs.isOpen(edge, time) ||
      [...met, ...metAtStart.filter((closure) => covers(closure, edge, from, to))].some(
        ({ speedKmh, isLocal }) => !speedKmh && !isLocal,
      );
    const usual = costs.msPerMeterOn(edge, time);
    const slowest = Math.max(usual, ...met.map(({ speedKmh }) => (speedKmh ? 3600 / speedKmh : 0)));
    const meters = (to - from) * roads.roadLengthMeters[edge >> 1];
    const delay = Math.ceil(meters * slowest) - Math.ceil(meters * usual);
    const enters = before !== undefined && met.some((closure) => closure.isLocal && !covers(closure, before, 0, 1));
    return [(enters ? LOCAL_ZONE_PENALTY : 0) + (costs.objective === 'time' ? delay : 0), delay, isShut];
  }

  function* drive(edge, from, time, tail, turn) {
    const vertex = turn === undefined ? turns.edgeVertex[edge] : turns.turnHead[turn];
    for (const to of [1, shareOn(edge, end)].filter((share) => share >= from)) {
      const [extra, delay, isShut] = surcharge(turns.vertexEdge[tail], edge, from, to, time);
      const cost =
        extra +
        (turn === undefined ? costs.edgeCost(edge, to - from, time) : costs.turnCostIfOpen(tail, turn, to, time));
      const duration =
        costs.edgeDurationMs(edge, to - from, time) + delay + (turn === undefined ? 0 : costs.turnDelayMs(turn));
      // A path that finds the road shut still takes its place, so that no costlier one gets there.
      const isLast = to !== 1;
      if (cost < INFINITE && !(isShut && turn === undefined))
        yield [{ vertex, time: after(time, duration), isLast, isShut }, cost];
    }
  }

  const edges = [2 * start.road, 2 * start.road + 1].filter((edge) => costs.isOpen(edge));
  return dijkstra(
    edges.flatMap((edge) => [...drive(edge, shareOn(edge, start), departAt)]),
    function* ({ vertex, time, isLast, isShut }) {
      if (isShut) return;
      if (isLast) return yield ['goal', 0];
      for (let turn = turns.firstTurn[vertex]; turn < turns.firstTurn[vertex + 1]; turn++) {
        yield* drive(turns.vertexEdge[turns.turnHead[turn]], 0, time, vertex, turn);
      }
    },
    ({ vertex, isLast }) => `${vertex} ${isLast}`,
  );
}
