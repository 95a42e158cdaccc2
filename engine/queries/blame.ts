// Finds the closures that leave a leg with no route, and leaves out those that could be driven round.
import type { Effect } from '../closures/effects.js';
import type { LiveCosts } from '../cost/live-costs.js';
import { type Edge, roadOf } from '../map/ids.js';
import { alongEdge, projectionAt } from '../map/stretch.js';
import type { Search } from '../search/search.js';
import { follow } from './drive.js';
import type { Place, Snapper } from './snap.js';
import type { Progress, TripPlanner } from './trip.js';

/** Each round looks at one more way round. */
const MOST_ROUNDS = 3;
/** A way round that takes more searching than this goes unnamed: the last round always finds none. */
const MOST_SETTLED = 1000;

/** Where a drive runs through a closure. */
interface Block {
  effect: Effect;
  elapsed: number;
  entry: Place;
  exit: Place;
}

function blocksOn({ drive, previous }: Progress, costs: LiveCosts, snapper: Snapper): Block[] {
  const placeAt = (edge: Edge, share: number): Place =>
    snapper.place(projectionAt(roadOf(edge), alongEdge(edge, share), costs.graph.roads));
  const blocks: Block[] = [];
  if (!drive) return blocks;
  follow(costs, drive, previous?.elapsed ?? 0, (edge, from, to, elapsed) => {
    if (!costs.shuts(edge, from, to, elapsed)) return;
    const stretches = costs.stretchesOn(edge, from, to, elapsed).filter(({ effect }) => effect.shuts);
    for (const { effect, ...stretch } of stretches.sort((a, b) => a.from - b.from)) {
      const exit = placeAt(edge, Math.min(to, stretch.to));
      const known = blocks.find((block) => block.effect === effect);
      if (known) known.exit = exit;
      else blocks.push({ effect, elapsed, entry: placeAt(edge, Math.max(from, stretch.from)), exit });
    }
  });
  return blocks;
}

/** Gets as far along the drive as open roads allow, blames the closure there, and goes on from beyond it. */
function unavoidable(blocks: Block[], planner: TripPlanner, start: Place, end: Place, before: Progress[]): Effect[] {
  const effects: Effect[] = [];
  let [from, progress, ahead] = [start, before, blocks];
  const reaches = (place: Place): boolean => planner.extend(progress, from, place).length > 0;
  while (ahead.length > 0 && (effects.length === 0 || !reaches(end))) {
    const index = ahead.findLastIndex(({ entry }, position) => position === 0 || reaches(entry));
    const { effect, exit, elapsed } = ahead[index];
    effects.push(effect);
    [from, progress, ahead] = [exit, planner.begin(exit, elapsed), ahead.slice(index + 1)];
  }
  return effects;
}

/** Those that block the usual route, then those that block the best way round them, and so on. */
export function blame(
  planner: TripPlanner,
  snapper: Snapper,
  [start, end]: Place[],
  before: Progress[],
  usual: Progress,
): Effect[] {
  const blamed = new Set<Effect>();
  const briefly: Search = (problem) => planner.search({ ...problem, mostSettled: MOST_SETTLED });
  let attempt: Progress | undefined = usual;
  for (let round = 1; attempt; round++) {
    for (const effect of unavoidable(blocksOn(attempt, planner.costs, snapper), planner, start, end, before))
      blamed.add(effect);
    attempt =
      round < MOST_ROUNDS ? planner.with({ only: blamed }, briefly).extend(before, start, end).at(0) : undefined;
  }
  return [...blamed];
}
