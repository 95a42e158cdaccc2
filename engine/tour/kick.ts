// Random changes that shake a tour out of a local optimum.
import type { Random } from './random.js';
import type { Tour } from './tour.js';

const CUT_SPREAD = 30;
const HOPS_BETWEEN_CUTS = 3;
const DRAWS_FOR_DEAR_CUT = 10;

/** Puts three stretches in the opposite order, each in its own direction. No single 3-opt move undoes that. */
export function doubleBridge(tour: Tour, random: Random): void {
  const [p, q, r, s] = fourCuts(tour, random);
  tour.swap(p, q, r, false, false);
  tour.swap(p, r, s, false, false);
}

/** Reverses a stretch, whatever that costs. Among one-way streets, it takes many repairs before a reversal pays. */
export function forceReversal(tour: Tour, random: Random): void {
  const [p, , , s] = fourCuts(tour, random);
  tour.reverse(p, s);
  for (let cut = p + 1; cut < s; cut++) if (tour.reversalCost(cut, cut + 1) < -tour.legs[cut] / 2) tour.wakeCut(cut);
}

/** Four different cuts in order: close together along the tour, close together on the map, or at dear legs. */
function fourCuts(tour: Tour, random: Random): number[] {
  const { network, calls, legs, placeOf } = tour;
  const choice = random.fraction();
  const start = random.below(legs.length);
  let call = calls[start];
  const nextCut = (): number => {
    if (choice < 0.4) return (start + random.below(CUT_SPREAD)) % legs.length;
    if (choice > 0.8) return dearCut(tour, random);
    call = network.wander(call, HOPS_BETWEEN_CUTS, random);
    return placeOf[network.stopOf[call]] - 1;
  };

  const cuts: number[] = [];
  while (cuts.length < 4) {
    let cut = nextCut();
    while (cuts.includes(cut)) cut = (cut + 1) % legs.length;
    cuts.push(cut);
  }
  return cuts.sort((a, b) => a - b);
}

/** Stops in a cluster have only each other as neighbours, so it takes cuts between clusters to reorder those. */
function dearCut({ legs }: Tour, random: Random): number {
  let dearest = random.below(legs.length);
  for (let draw = 1; draw < DRAWS_FOR_DEAR_CUT; draw++) {
    const cut = random.below(legs.length);
    if (legs[cut] > legs[dearest]) dearest = cut;
  }
  return dearest;
}
