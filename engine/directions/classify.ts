// Decides what, if anything, a driver must be told at one junction. The names of maneuvers are those of OSRM's protocol.
import { roadOf } from '../map/ids.js';
import type { RoadMap } from '../map/road-map.js';
import { type Branch, type Crossing, isHighway, isMinor, isRamp, isSameRoad, rankOf } from './crossing.js';

export type ManeuverType =
  | 'depart'
  | 'arrive'
  | 'turn'
  | 'continue'
  | 'end of road'
  | 'new name'
  | 'fork'
  | 'merge'
  | 'on ramp'
  | 'off ramp'
  | 'roundabout'
  | 'rotary'
  | 'exit roundabout'
  | 'exit rotary'
  | 'notification';

export type Modifier = 'uturn' | 'straight' | `${'' | 'slight ' | 'sharp '}${'left' | 'right'}`;

export interface Move {
  type: ManeuverType;
  modifier: Modifier;
}

const STRAIGHT_DEGREES = 20;
export const SLIGHT_DEGREES = 40;
const SHARP_DEGREES = 120;
/** Roads that leave within this of straight on, and of each other, make a fork. */
const FORK_DEGREES = 60;
/** A road that keeps its name may bend this far at a junction, with no other way ahead, and need no word. */
const BEND_DEGREES = 65;

export function modifierOf(degrees: number): Modifier {
  const [size, side] = [Math.abs(degrees), degrees < 0 ? 'left' : 'right'] as const;
  if (size <= STRAIGHT_DEGREES) return 'straight';
  return size <= SLIGHT_DEGREES ? `slight ${side}` : size < SHARP_DEGREES ? side : `sharp ${side}`;
}

const sideOf = (branch: Branch, other: Branch): Modifier =>
  branch.degrees < other.degrees ? 'slight left' : 'slight right';
const offCourse = ({ degrees }: Branch): number => Math.abs(degrees);
const straightest = (branches: Branch[]): Branch | undefined =>
  branches.length > 0 ? branches.reduce((a, b) => (offCourse(b) < offCourse(a) ? b : a)) : undefined;

class Junction {
  private readonly back: Branch;
  private readonly taken: Branch;
  private readonly others: Branch[];
  /** The roads that a driver might take by mistake. */
  private readonly rivals: Branch[];

  constructor(
    private readonly map: RoadMap,
    { back, taken, others }: Crossing,
  ) {
    this.back = back;
    this.taken = taken;
    this.others = others;
    const heedsMinor = isMinor(taken) || isMinor(back);
    this.rivals = others.filter((other) => other.mayEnter && (heedsMinor || !isMinor(other)));
  }

  classify(): Move | undefined {
    const { back, taken } = this;
    const rival = straightest(this.rivals);
    if (isRamp(back) && isHighway(taken) && offCourse(taken) < FORK_DEGREES) {
      const through = this.others.find((other) => !other.mayEnter && isHighway(other));
      // The highway comes from behind, on the side that the vehicle moves to.
      if (through) return { type: 'merge', modifier: through.degrees < 0 ? 'slight left' : 'slight right' };
    }
    if (isRamp(taken) && !isRamp(back) && rival) return this.ontoRamp(rival);
    if (this.isObvious(rival)) return undefined;
    if (rival && this.isFork(rival)) return { type: 'fork', modifier: this.sideInFork(rival) };
    return {
      type: this.continues(taken) ? 'continue' : this.isEndOfRoad() ? 'end of road' : 'turn',
      modifier: modifierOf(taken.degrees),
    };
  }

  private ontoRamp(rival: Branch): Move {
    const { back, taken } = this;
    const modifier =
      offCourse(taken) > SLIGHT_DEGREES || offCourse(rival) > FORK_DEGREES
        ? modifierOf(taken.degrees)
        : sideOf(taken, rival);
    if (!isHighway(back)) return { type: 'on ramp', modifier };
    return { type: isRamp(rival) ? 'fork' : 'off ramp', modifier };
  }

  private continues(branch: Branch): boolean {
    const { map, back } = this;
    return isSameRoad(map.labelOf(roadOf(back.edge)), map.labelOf(roadOf(branch.edge)));
  }

  /** Whether a driver who is told nothing would take the right road. */
  private isObvious(rival: Branch | undefined): boolean {
    const { back, taken } = this;
    const size = offCourse(taken);
    if (isMinor(taken) && !isMinor(back) && rival && !isMinor(rival)) return false;
    // With one way to go, a real turn still needs a word where another road comes in.
    if (size > BEND_DEGREES) return !rival && this.others.every((other) => isMinor(other) && !isMinor(back));
    const isLesser = (other: Branch): boolean => rankOf(other) - Math.max(rankOf(taken), rankOf(back)) >= 1.5;
    const isOnward = this.continues(taken);
    return this.rivals.every((other) => {
      const lead = offCourse(other) - size;
      const isOtherOnward = this.continues(other);
      if (isOtherOnward && !isOnward && !isLesser(other)) return size <= STRAIGHT_DEGREES && lead > BEND_DEGREES;
      if (isLesser(other)) return lead > -STRAIGHT_DEGREES || (isOnward && size <= SLIGHT_DEGREES);
      if (isOnward && !isOtherOnward) return lead > (size <= SLIGHT_DEGREES ? 0 : STRAIGHT_DEGREES);
      return size <= SLIGHT_DEGREES && (lead > SLIGHT_DEGREES || (size < 10 && lead > STRAIGHT_DEGREES));
    });
  }

  private isFork(rival: Branch): boolean {
    const { taken } = this;
    const isAhead = offCourse(taken) < FORK_DEGREES && offCourse(rival) < FORK_DEGREES;
    return (
      isAhead &&
      Math.abs(taken.degrees - rival.degrees) < FORK_DEGREES &&
      isMinor(taken) === isMinor(rival) &&
      offCourse(taken) <= SLIGHT_DEGREES
    );
  }

  private sideInFork(rival: Branch): Modifier {
    const sides = new Set(this.rivals.filter((other) => this.isFork(other)).map((other) => sideOf(this.taken, other)));
    return sides.size > 1 ? 'straight' : sideOf(this.taken, rival);
  }

  private isEndOfRoad(): boolean {
    const { taken, others } = this;
    const isAcross = (other: Branch): boolean =>
      offCourse(other) > FORK_DEGREES && other.degrees < 0 !== taken.degrees < 0;
    return offCourse(taken) > FORK_DEGREES && others.length === 1 && others.every(isAcross);
  }
}

/** Null where the road merely goes on. Roundabouts, ferries and changes of name are not its concern. */
export function classify(map: RoadMap, crossing: Crossing): Move | null {
  if (crossing.taken === crossing.back) return { type: 'continue', modifier: 'uturn' };
  if (crossing.move === undefined)
    crossing.move = crossing.others.length === 0 ? null : (new Junction(map, crossing).classify() ?? null);
  return crossing.move;
}
