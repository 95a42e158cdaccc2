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
  /** Where planning starts from. A tour moves its stops before it orders them. */
  settledPlace: Place;
  private open?: Place[];
  private openAt?: number;
  private knownMovable?: boolean;
  private mainland?: Place | null;
  private looked?: { place: Place; elapsed: number; isShut: boolean };

  constructor(
    private readonly query: Query,
    readonly point: StopPoint,
    readonly index: number,
    readonly kind: StopKind,
    readonly place: Place,
  ) {
    this.settledPlace = place;
  }

  /** At departure. */
  get isMovable(): boolean {
    const { place } = this;
    return (this.knownMovable ??= this.offFragment(place) !== place || this.openChoices(place, 0)[0] !== place);
  }

  /** As messages call it. */
  get name(): string {
    return `${this.kind} ${this.index + 1}`;
  }

  /** The place itself, unless that is on a fragment and there is a better one. */
  offFragment(place: Place): Place {
    // One that has moved off a closure goes on down its open places, or it could move back and forth for ever.
    if (!this.query.map.index.isFragment(place.road) || this.open?.includes(place)) return place;
    if (this.mainland === undefined) this.mainland = this.query.snapper.offFragment(toPosition(this.point)) ?? null;
    return this.mainland ?? place;
  }

  /** The place itself if it is open, and otherwise the open ones nearby. A stop may move again, but never back. */
  openChoices(place: Place, elapsed: number): Place[] {
    const tried = this.open?.indexOf(place) ?? -1;
    if (this.open && tried >= 0) return this.open.slice(tried);
    if (this.looked?.place !== place || this.looked.elapsed !== elapsed) {
      const causes = causesAround(this.query, place, elapsed);
      this.looked = { place, elapsed, isShut: causes.length > 0 };
      if (this.looked.isShut) this.shutBy = causes;
      if (this.looked.isShut && this.openAt !== elapsed)
        [this.open, this.openAt] = [openPlacesNear(this.query, this.point, elapsed), elapsed];
    }
    return this.looked.isShut && this.open ? this.open : [place];
  }
}

/** What `moveEnds` needs to know of a leg. */
export interface Links {
  /** Whether there is a route with no limit, closure or timed rule in the way. */
  loosely(from: Place, to: Place): boolean;
  really(from: Place, to: Place): boolean;
  /** Whether `loosely` holds for the leg as it is. */
  isLoose(): boolean;
  elapsedAt(side: number): number;
}

/** New places for the ends of a leg that has no route, where the rules allow it. Routes and matrices share this. */
export function moveEnds({ snapper }: Query, stops: Stop[], ends: Place[], links: Links): Place[] | undefined {
  const newPairs = ([froms, tos]: Place[][]): Place[][] => {
    const pairs: { pair: Place[]; distance: number }[] = [];
    for (const from of froms) {
      for (const to of tos) {
        if (from !== ends[0] || to !== ends[1])
          pairs.push({ pair: [from, to], distance: snapper.score(from) + snapper.score(to) });
      }
    }
    return pairs.sort((a, b) => a.distance - b.distance).map(({ pair }) => pair);
  };

  const offFragments = newPairs(ends.map((end, side) => [...new Set([end, stops[side].offFragment(end)])]));
  if (offFragments.length > 0 && !links.isLoose()) {
    // With one way off a fragment there is nothing to choose, and if that does not help the leg fails again.
    return offFragments.length === 1 ? offFragments[0] : offFragments.find(([from, to]) => links.loosely(from, to));
  }
  const open = newPairs(ends.map((end, side) => stops[side].openChoices(end, links.elapsedAt(side))));
  return open.find(([from, to]) => links.really(from, to));
}
