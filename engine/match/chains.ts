// Reads sightings as drives with a hidden Markov model, after Newson and Krumm.
import { candidatesFor } from './candidates.js';
import type { Sighting } from './sightings.js';
import type { PastRoads } from './trace-query.js';
import { BEAM, type State, transitions } from './transitions.js';
import { likeliest, viterbi } from './viterbi.js';

/** For taking a sighting to be an outlier. The rarer the fixes, the more of the drive rests on each. */
const SKIP = { cost: 8, perMs: 0.0003, mostCost: 30 };
/** After this many in a row that are near roads and cannot be reached, the trace has broken. */
const MOST_SKIPS = 5;
/** At either end of a drive, where more would often cut off a true part of it. */
const MOST_END_SKIPS = 1;

function skipCostAt(sightings: readonly Sighting[], at: number): number {
  const interval = at > 0 ? sightings[at].fixes[0].time - sightings[at - 1].fixes[0].time : 0;
  return Math.min(SKIP.cost + SKIP.perMs * (interval || 0), SKIP.mostCost);
}

function withinBeam(states: State[], rivals: State[]): State[] {
  if (rivals.length === 0) return states;
  const most = likeliest(rivals).cost + BEAM;
  return states.filter(({ cost }) => cost <= most);
}

/** The states of each unbroken drive, one for each sighting that it explains. */
export function chainsThrough(sightings: readonly Sighting[], roads: PastRoads): State[][] {
  const { edgeVertex } = roads.costs.graph.turns;
  /** How many sightings up to each have a road near them. */
  const nearRoads = new Int32Array(sightings.length);
  let first = 0;
  const advance = (states: State[], at: number): State[] => {
    const candidates = candidatesFor(sightings[at], roads);
    nearRoads[at] = (at > 0 ? nearRoads[at - 1] : 0) + Math.sign(candidates.length);
    if (candidates.length === 0) return states;
    const reached = states.length > 0 ? transitions(roads.costs, sightings, states, at, candidates) : [];
    const skipCost = skipCostAt(sightings, at);
    // The drive may begin here, if all before were outliers.
    const skipped = nearRoads[at] - nearRoads[first];
    for (const { edge, share, misfit } of skipped <= MOST_END_SKIPS ? candidates : []) {
      const cost = misfit + skipped * skipCost;
      reached.push({ vertex: edgeVertex[edge], share, cost, at, turns: [], turnedRound: false });
    }
    // Several last sightings that were skipped would make a drive of their own, and a break where there is a way.
    const mostSkips = at === sightings.length - 1 && reached.length > 0 ? MOST_END_SKIPS : MOST_SKIPS;
    const skipping = states
      .filter((state) => nearRoads[at] - nearRoads[state.at] <= mostSkips)
      .map((state) => ({ ...state, cost: state.cost + skipCost }));
    // However unlikely the way here was, the next sighting may bear it out.
    return withinBeam(reached, reached).concat(withinBeam(skipping, reached));
  };

  const chains: State[][] = [];
  while (first < sightings.length) {
    const chain = viterbi(first, sightings.length, advance);
    if (chain.length > 0) chains.push(chain);
    first = (chain.at(-1)?.at ?? first) + 1;
  }
  return chains;
}
