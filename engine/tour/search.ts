// Iterated local search: kick the tour, improve it, and keep the result unless it is much worse.
import { Descent } from './descent.js';
import { firstTour } from './first-tour.js';
import { doubleBridge, forceReversal } from './kick.js';
import { Network } from './network.js';
import type { TourProblem } from './problem.js';
import { Random } from './random.js';
import { reinsertStops } from './reinsert.js';
import { Tour } from './tour.js';

const STEPS_PER_CALL = 15_000;
const REINSERTION_SHARE = 0.4;
const REVERSAL_SHARE = 0.15;
/** How much worse a tour may get, on average, at the start and at the end of a round. In typical legs. */
const FIRST_TOLERANCE = 4;
const LAST_TOLERANCE = 0.3;
/** A second round is a second chance at the tour's overall shape, which sets early. */
const ROUNDS = 2;

export function searchedOrder(problem: TourProblem, effort: number): number[] | undefined {
  const network = new Network(problem);
  const random = new Random();
  const tour = new Tour(network);
  const descent = new Descent(tour);
  tour.load(firstTour(network));
  for (let cut = 0; cut < tour.legs.length; cut++) tour.wakeCut(cut);
  descent.run();

  const best = tour.calls.slice();
  const kept = tour.calls.slice();
  let bestCost = tour.cost;
  let keptCost = tour.cost;
  const leg = typicalLeg(tour);
  const budget = effort * STEPS_PER_CALL * network.callCount;
  for (let steps = 0; steps < budget;) {
    steps += kick(tour, random);
    steps += descent.run();
    if (tour.cost < bestCost) {
      best.set(tour.calls);
      bestCost = tour.cost;
    }
    const progress = ((ROUNDS * steps) / budget) % 1;
    const tolerance = FIRST_TOLERANCE * (LAST_TOLERANCE / FIRST_TOLERANCE) ** progress;
    if (tour.cost <= keptCost - Math.log(random.fraction()) * tolerance * leg) {
      kept.set(tour.calls);
      keptCost = tour.cost;
    } else tour.load(kept);
  }
  return bestCost < network.noRoute ? Array.from(best, (call) => network.stopOf[call]) : undefined;
}

/** Makes one random change, and returns the steps that it took. */
function kick(tour: Tour, random: Random): number {
  const choice = random.fraction();
  if (choice < REINSERTION_SHARE) return reinsertStops(tour, random);
  if (choice < REINSERTION_SHARE + REVERSAL_SHARE) forceReversal(tour, random);
  else doubleBridge(tour, random);
  return 1;
}

/** The mean leg, without those that are free or missing, or the dearest tenth, where the penalties are. */
function typicalLeg({ legs, network }: Tour): number {
  const real = legs.filter((leg) => leg > 0 && leg < network.noRoute).sort();
  const usual = real.subarray(0, Math.ceil(real.length * 0.9));
  return usual.reduce((sum, leg) => sum + leg, 0) / Math.max(usual.length, 1);
}
