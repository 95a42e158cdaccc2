import { expect } from 'vitest';
import { finish } from '../../engine/background.js';
import { customize } from '../../engine/hierarchy/customize.js';

/** Lets a metric catch up, and compares it with one computed afresh and with its floor. True if a closure is in it. */
export function expectFreshMetric({ map, searches, background }, optimize, vehicle, avoid) {
  const model = searches.modelsAt(Date.now()).of(optimize, vehicle, avoid);
  const live = searches.metricFor(model).follow(Date.now());
  background.workWhile(() => true);
  const fresh = (costOf) => finish(customize(map.hierarchy, map.graph.turns, costOf)).weight.join();
  const { weight } = live.metric;
  expect(weight.join()).toBe(fresh((tail, turn) => live.costs.turnCost(tail, turn, 1, 0)));
  expect(searches.floorWeights(model).every((least, arc) => least <= weight[arc])).toBe(true);
  return weight.join() !== fresh((tail, turn) => live.costs.base.turnCost(tail, turn, 1));
}
