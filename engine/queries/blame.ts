// Finds what leaves a leg with no route, and leaves out what could be driven round.
import { addByEdge, type EffectsByEdge, shutting } from '../closures/effects.js';
import { NO_CLOSURES } from '../cost/live-costs.js';
import { roadOf } from '../map/ids.js';
import { alongEdge, projectionAt, type Stretch } from '../map/stretch.js';
import type { Search } from '../search/search.js';
import { type Drive, follow } from './drive.js';
import { distinct, identityOf, obstaclesOn } from './obstacles.js';
import type { Query } from './query.js';
import type { Cause } from './responses.js';
import type { Place } from './snap.js';
import { cheapest, type Progress, type TripPlanner } from './trip.js';

/** Each round looks at one more way round. */
const MOST_ROUNDS = 3;
/** A way round that takes more searching than this goes unnamed: the last round always finds none. */
const MOST_SETTLED = 1000;
/** Stands for the length of a barrier, which has none. */
const BARRIER_SHARE = 1e-6;

/** Where a drive runs through one obstacle, or through an unbroken run of like ones. */
interface Block {
  cause: Cause;
  elapsed: number;
  /** Those of the drive. */
  met: Stretch[];
  /** All that it is known to shut. */
  shut: Stretch[];
}

function blocksOn(query: Query, drive: Drive, start: number): Block[] {
  const blocks: Block[] = [];
  let underWay = new Map<string, Block>();
  follow(query.costs, drive, start, (edge, from, to, elapsed, turn) => {
    const before = underWay;
    if (before.size > 0) underWay = new Map();
    for (const { cause, effect, ...stretch } of obstaclesOn(query, { edge, from, to }, turn, elapsed)) {
      const identity = identityOf(cause);
      let block = effect
        ? blocks.find((other) => other.cause === cause)
        : (underWay.get(identity) ?? before.get(identity));
      if (!block) blocks.push((block = { cause, elapsed, met: [], shut: effect?.stretches ?? [] }));
      block.met.push(stretch);
      if (!effect) block.shut.push({ ...stretch, to: stretch.to + BARRIER_SHARE });
      underWay.set(identity, block);
    }
  });
  return blocks;
}

/** Gets as far along the drive as open roads allow, blames what is there, and goes on from beyond it. */
function unavoidable(
  query: Query,
  blocks: Block[],
  planner: TripPlanner,
  [start, end]: Place[],
  before: Progress[],
): Block[] {
  const placeAt = (edge: number, share: number): Place =>
    query.snapper.place(projectionAt(roadOf(edge), alongEdge(edge, share), query.map.graph.roads));
  const blamed: Block[] = [];
  let [from, progress, ahead] = [start, before, blocks];
  const reaches = (place: Place): boolean => planner.extend(progress, from, place).length > 0;
  while (ahead.length > 0 && (blamed.length === 0 || !reaches(end))) {
    const index = ahead.findLastIndex(({ met: [entry] }, at) => at === 0 || reaches(placeAt(entry.edge, entry.from)));
    const { met, elapsed } = ahead[index];
    const exit = placeAt(met[met.length - 1].edge, met[met.length - 1].to);
    blamed.push(ahead[index]);
    [from, progress, ahead] = [exit, planner.begin(exit, elapsed), ahead.slice(index + 1)];
  }
  return blamed;
}

/** What blocks the `usual` route, then what blocks the best way round that, and so on. */
export function blame(
  query: Query,
  planner: TripPlanner,
  ends: Place[],
  before: Progress[],
  usual?: Progress,
): Cause[] {
  const { elapsed } = cheapest(before);
  const briefly: Search = (problem) => planner.search({ ...problem, mostSettled: MOST_SETTLED });
  // Where no vehicle of its type has a route, the cause may be a ban on that type.
  const loose = usual ? query.looseCosts() : query.looseCosts('car');
  const retry = (barred: EffectsByEdge): Drive | undefined =>
    planner.with(loose.with({ barred }), briefly).between(ends[0], ends[1], elapsed)?.drive;

  const causes: Cause[] = [];
  const barred: EffectsByEdge = new Map();
  const blameAlong = (blocks: Block[]): boolean => {
    for (const { cause, shut } of unavoidable(query, blocks, planner, ends, before)) {
      causes.push(cause);
      addByEdge(barred, shutting(cause, shut));
    }
    return blocks.length > 0;
  };

  let drive = usual?.drive;
  if (!usual && query.vehicle.type !== 'car') drive = planner.with(loose).between(ends[0], ends[1], elapsed)?.drive;
  for (let round = 1; drive && blameAlong(blocksOn(query, drive, elapsed)); round++) {
    drive = round < MOST_ROUNDS ? retry(barred) : undefined;
  }
  // However many limits there are on other roads, a closure on the vehicle's own usual route must be named.
  if (usual && planner.costs.hasClosures && causes.every(({ kind }) => kind !== 'closure')) {
    const own = planner.with(planner.costs.with(NO_CLOSURES)).extend(before, ends[0], ends[1]).at(0)?.drive;
    if (own) blameAlong(blocksOn(query, own, elapsed));
  }
  return distinct(causes);
}
