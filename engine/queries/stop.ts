import { toPosition } from '../geo.js';
import type { Query } from './query.js';
import { causesAround, openPlacesNear } from './open-places.js';
import type { StopPoint } from './requests.js';
import type { Cause } from './responses.js';
import type { Place } from './snap.js';

/** What a request calls its points. */
export type StopKind = 'point' | 'source' | 'target';

/** A requested point, where it snapped, and where it may move to if it has no route from there. */
export class Stop {
  /** What shuts the road where it lay, once it has been offered other places for that. */
  shutBy?: Cause[];
  private shutPlace?: Place;
  private open?: Place[];
  private mainland?: Place | null;
  private foundOpen?: { place: Place; elapsed: number };

  constructor(
    private readonly query: Query,
    readonly point: StopPoint,
    readonly index: number,
    readonly kind: StopKind,
    readonly place: Place,
  ) {}

  /** As messages call it. */
  get name(): string {
    return `${this.kind} ${this.index + 1}`;
  }

  /** The place itself, unless that is on a fragment and there is a better one. */
  offFragment(place: Place): Place {
    if (!this.query.map.index.isFragment(place.road)) return place;
    if (this.mainland === undefined) this.mainland = this.query.snapper.offFragment(toPosition(this.point)) ?? null;
    return this.mainland ?? place;
  }

  /** The place itself if it is open, and otherwise the open ones nearby. A stop may move again, but never back. */
  openChoices(place: Place, elapsed: number): Place[] {
    const tried = this.open?.indexOf(place) ?? -1;
    if (this.open && (tried >= 0 || place === this.shutPlace)) return this.open.slice(Math.max(tried, 0));
    if (this.foundOpen?.place === place && this.foundOpen.elapsed === elapsed) return [place];
    const causes = causesAround(this.query, place, elapsed);
    if (causes.length === 0) {
      this.foundOpen = { place, elapsed };
      return [place];
    }
    [this.shutBy, this.shutPlace] = [causes, place];
    return (this.open ??= openPlacesNear(this.query, this.point, elapsed));
  }
}

/** What `moveEnds` needs to know of a leg. */
export interface Links {
  /** Whether there is a route with no limit, closure or timed rule in the way. */
  loosely(from: Place, to: Place): boolean;
  really(from: Place, to: Place): boolean;
  /** When the vehicle is at each end. */
  elapsed: number[];
}

/** New places for the ends of a leg that has no route, where the rules allow it. Routes and matrices share this. */
export function moveEnds(
  query: Query,
  stops: Stop[],
  ends: Place[],
  isLoose: boolean,
  links: Links,
): Place[] | undefined {
  const [froms, tos] = ends.map((end, side) =>
    isLoose ? stops[side].openChoices(end, links.elapsed[side]) : [...new Set([end, stops[side].offFragment(end)])],
  );
  const distance = ([from, to]: Place[]): number => query.snapper.score(from) + query.snapper.score(to);
  const pairs = froms
    .flatMap((from) => tos.map((to) => [from, to]))
    .filter(([from, to]) => from !== ends[0] || to !== ends[1]);
  // With one way off a fragment there is nothing to choose, and if that does not help the leg fails again.
  if (!isLoose && pairs.length === 1) return pairs[0];
  return pairs
    .sort((a, b) => distance(a) - distance(b))
    .find(([from, to]) => (isLoose ? links.really(from, to) : links.loosely(from, to)));
}
