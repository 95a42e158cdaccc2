// One step of the model: the likeliest way to each candidate of a sighting, from the states before it.
import { INFINITE } from '../cost/cost-model.js';
import type { LiveCosts } from '../cost/live-costs.js';
import { NONE, reverseOf, roadOf, type Turn, type Vertex } from '../map/ids.js';
import { metersBetween } from '../map/stretch.js';
import type { Spot } from '../queries/calls.js';
import { type Candidate, misfitOf } from './candidates.js';
import { reachOf } from './fixes.js';
import { type Aim, effortAlong, LinkSearch, type Source, USUAL_EFFORT } from './link-search.js';
import type { Sighting } from './sightings.js';
import { likeliest, type Reading } from './viterbi.js';

/** A reading that is this much less likely than the best, as a logarithm, is given up. */
export const BEAM = 14;
/** A detour this long makes a way less likely by a factor of e. It grows with the step, and is bounded to keep efforts in 31 bits. */
const DETOUR = { meters: 10, perMeter: 0.1, mostMeters: 2000 };
/** However long the step, the search goes only this far past the best way. */
const MOST_SLACK_METERS = 400;
const TOP_METERS_PER_MS = 0.07;
/** No way is tried that is longer than this. */
const LONGEST_WAY = { meters: 1500, perMeter: 4 };
const TURN_ROUND_COST = 13;
/** Nearer to a junction than this, turning round would be a way to dodge its turn rules. */
const TURN_ROUND_METERS = 15;

/** The vehicle at a sighting. Costs are negative logarithms of likelihood. */
export interface State extends Spot, Reading<State> {
  /** The index of the sighting. */
  at: number;
  /** From the previous state. */
  turns: Turn[];
  /** Whether it set off from the previous state in the opposite direction. */
  turnedRound: boolean;
}

interface Start extends Source {
  state: State;
}

function startsFrom(
  { graph, base }: LiveCosts,
  state: State,
  effort: number,
  mostMeters: number,
  scale: number,
): Start[] {
  const { vertex, share } = state;
  const starts = [{ vertex, share, effort, mostMeters, state }];
  const back = reverseOf(graph.turns.vertexEdge[vertex]);
  const isClear = Math.min(share, 1 - share) * graph.roads.roadLengthMeters[roadOf(back)] > TURN_ROUND_METERS;
  if (isClear && graph.turns.edgeVertex[back] !== NONE && base.isOpen(back)) {
    const turned = effort + TURN_ROUND_COST * scale;
    starts.push({ vertex: graph.turns.edgeVertex[back], share: 1 - share, effort: turned, mostMeters, state });
  }
  return starts;
}

function mostMetersBetween(from: Sighting, to: Sighting, straight: number): number {
  const longest = LONGEST_WAY.meters + LONGEST_WAY.perMeter * straight;
  const elapsed = to.fixes[to.fixes.length - 1].time - from.fixes[0].time;
  return elapsed > 0 ? Math.min(longest, elapsed * TOP_METERS_PER_MS + reachOf(from) + reachOf(to)) : longest;
}

export function transitions(
  costs: LiveCosts,
  sightings: readonly Sighting[],
  states: readonly State[],
  at: number,
  candidates: readonly Candidate[],
): State[] {
  const { roads, turns } = costs.graph;
  const sighting = sightings[at];
  const straightFrom = (state: State): number => metersBetween(sightings[state.at].position, sighting.position);
  const best = likeliest(states);
  // The effort that one unit of cost stands for.
  const scale = USUAL_EFFORT * Math.min(DETOUR.meters + DETOUR.perMeter * straightFrom(best), DETOUR.mostMeters);
  const slack = Math.min(BEAM * scale, MOST_SLACK_METERS * USUAL_EFFORT);
  const starts: Start[] = [];
  for (const state of states) {
    // Only effort beyond that of the straight line counts against a way.
    const straight = straightFrom(state);
    const effort = (state.cost - best.cost) * scale - straight * USUAL_EFFORT;
    starts.push(...startsFrom(costs, state, effort, mostMetersBetween(sightings[state.at], sighting, straight), scale));
  }

  const search = LinkSearch.on(costs.graph);
  const reached: State[] = [];
  const offer = (
    start: Start,
    vertex: Vertex,
    { share, misfit }: Candidate,
    effort: number,
    isDirect: boolean,
  ): void => {
    const total = effort + misfit * scale;
    if (total >= aim.ceiling) return;
    aim.ceiling = Math.min(aim.ceiling, total + slack);
    const cost = best.cost + total / scale;
    const rival = reached.findIndex((state) => state.vertex === vertex && state.share === share);
    if (rival >= 0 && reached[rival].cost <= cost) return;
    const { state: previous } = start;
    const [turnedRound, taken] = [start.vertex !== previous.vertex, isDirect ? [] : search.turnsTo(vertex)];
    reached[rival >= 0 ? rival : reached.length] = { vertex, share, cost, previous, at, turns: taken, turnedRound };
  };
  const aim: Aim = {
    position: sighting.position,
    radiusMeters: reachOf(sighting),
    ceiling: INFINITE,
    enter(vertex, effort) {
      const edge = turns.vertexEdge[vertex];
      for (const candidate of candidates) {
        if (candidate.edge !== edge) continue;
        const along = effortAlong(costs, edge, candidate.share);
        offer(starts[search.sourceOf(vertex)], vertex, candidate, effort + along, false);
      }
    },
  };

  for (const start of starts) {
    const edge = turns.vertexEdge[start.vertex];
    for (const candidate of candidates) {
      if (candidate.edge !== edge) continue;
      const ahead = candidate.share - start.share;
      const meters = ahead * roads.roadLengthMeters[roadOf(edge)];
      if (meters > start.mostMeters || meters < -aim.radiusMeters) continue;
      // A step back is the noise of two fixes.
      const slip = meters < 0 ? scale * misfitOf(meters, Math.SQRT2 * sighting.noiseMeters) : 0;
      offer(start, start.vertex, candidate, start.effort + effortAlong(costs, edge, Math.abs(ahead)) + slip, true);
    }
  }
  search.run(costs, starts, aim);
  return reached;
}
