// Candidates at the true costs, for when no metric has them: the runs of road that the tree of cheapest paths from
// the start has in common with the tree of those to the end.
import { INFINITE, LOCAL_ZONE_PENALTY } from '../cost/cost-model.js';
import { NONE, type Vertex } from '../map/ids.js';
import { SETTLED } from '../search/labels.js';
import type { Problem } from '../search/search.js';
import type { Scratch } from '../hierarchy/live-search.js';
import type { Searches } from '../searches.js';
import type { Candidate } from './candidate.js';

/** Bounds the wait on a large map. A* settles the vertices of the cheapest paths first, so the costliest are lost. */
const MOST_SETTLED = 500_000;
/** Only the longest are tried, because a short plateau is mostly a pointless detour. */
const MOST_PLATEAUS = 64;

interface Plateau {
  last: Vertex;
  steps: number;
  cost: number;
}

/** Returns the vertices of the paths below the ceiling. */
function growTrees(searches: Searches, problem: Problem, reach: number): Vertex[] {
  const { costs, targets, ceiling } = problem;
  // Without `reach`, a penalty near the target that the bound lacks would let the tree cover the whole map.
  searches.explore(
    { ...problem, mostSettled: MOST_SETTLED },
    (vertex, { cost }) => cost[vertex] % LOCAL_ZONE_PENALTY <= reach,
  );
  const { labels: forward, elapsed } = searches.aStar;
  const within: Vertex[] = [];
  searches.backward.search(
    targets,
    (tail, turn, share) =>
      forward.state[tail] === SETTLED ? costs.turnCost(tail, turn, share, elapsed[tail]) : INFINITE,
    (vertex, { cost }) => {
      const isWithin = forward.cost[vertex] + cost[vertex] < ceiling;
      if (isWithin) within.push(vertex);
      return isWithin;
    },
  );
  return within;
}

function plateausAmong(vertices: Vertex[], { aStar, backward }: Scratch): Plateau[] {
  const { parent: before, cost } = aStar.labels;
  const { parent: after, state } = backward.labels;
  const areJoined = (tail: Vertex, head: Vertex): boolean =>
    tail !== NONE && head !== NONE && before[head] === tail && state[tail] === SETTLED && after[tail] === head;
  const plateaus: Plateau[] = [];
  for (const last of vertices) {
    if (areJoined(last, after[last])) continue;
    let [first, steps] = [last, 0];
    for (; areJoined(before[first], first); first = before[first]) steps++;
    // A vertex's cost is that at its end, and the first one's own road belongs to the plateau too.
    plateaus.push({ last, steps, cost: cost[last] - (before[first] === NONE ? 0 : cost[before[first]]) });
  }
  return plateaus;
}

function candidateOn({ last, steps }: Plateau, { aStar, backward }: Scratch, { targets }: Problem): Candidate {
  const { parent, parentTurn, cost } = backward.labels;
  const path = aStar.pathTo(last, aStar.labels.cost[last] + cost[last], NONE);
  const plateauLast = path.turns.length;
  let end = last;
  for (; parent[end] !== NONE; end = parent[end]) path.turns.push(parentTurn[end]);
  path.target = targets.findIndex(({ vertex, turn }) => vertex === end && turn === parentTurn[end]);
  return { path, plateauFirst: plateauLast - steps, plateauLast };
}

/** Cheapest first. `reach` is the most that a path may cost apart from penalties. */
export function plateauCandidates(searches: Searches, problem: Problem, reach: number): Candidate[] {
  // All are traced now, because the searches that judge them overwrite the trees.
  return plateausAmong(growTrees(searches, problem, reach), searches)
    .sort((a, b) => b.cost - a.cost)
    .slice(0, MOST_PLATEAUS)
    .map((plateau) => candidateOn(plateau, searches, problem))
    .sort((a, b) => a.path.cost - b.path.cost);
}
