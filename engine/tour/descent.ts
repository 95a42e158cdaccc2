import { CallChoice } from './call-choice.js';
import { tryReversal, trySwap, tryTwist } from './moves.js';
import { NEIGHBOURS } from './network.js';
import type { Tour } from './tour.js';

/** Improves a tour by 3-opt moves around its awake stops, and by the choice of calls, until neither helps. */
export class Descent {
  private steps = 0;
  private readonly callChoice: CallChoice;

  constructor(private readonly tour: Tour) {
    this.callChoice = new CallChoice(tour.network);
  }

  /** Returns the work done, in steps that each take about as long as looking at one move. */
  run(): number {
    const { tour } = this;
    this.steps = 0;
    do {
      for (let stop = tour.takeAwakeStop(); stop !== undefined; stop = tour.takeAwakeStop()) {
        const place = tour.placeOf[stop];
        if (!this.improveCut(place, false)) this.improveCut(place - 1, true);
      }
      this.steps += tour.network.callCount >> 2;
    } while (this.callChoice.improve(tour));
    return this.steps;
  }

  /**
   * Tries cheaper legs in place of a cut, from the stop before it or `backwards` from the stop after it. A new leg
   * displaces an old one, which makes the second cut.
   */
  private improveCut(cut: number, backwards: boolean): boolean {
    const { tour } = this;
    const { network, legs } = tour;
    if (cut < 0 || cut >= legs.length) return false;
    const from = this.callLeaving(cut, backwards);
    for (let slot = from * NEIGHBOURS; slot < (from + 1) * NEIGHBOURS; slot++) {
      this.steps++;
      const to = network.neighbours[slot];
      const gain = legs[cut] - network.cost(from, to);
      if (gain <= 0) break;
      const place = tour.placeOf[network.stopOf[to]];
      const call = tour.calls[place];
      if (to === call && place - 1 !== cut) {
        if (backwards && tryReversal(tour, cut, place - 1)) return true;
        if (this.tryThirdCuts(cut, place - 1, gain, false, backwards)) return true;
      }
      if (to === network.opposite[call] && place !== cut && place < legs.length) {
        if (!backwards && tryReversal(tour, cut, place)) return true;
        if (this.tryThirdCuts(cut, place, gain, true, true)) return true;
      }
    }
    return false;
  }

  /** Goes on from the loose end of the second cut. The move is `twisted` if it already has to reverse something. */
  private tryThirdCuts(first: number, second: number, gain: number, backwards: boolean, twisted: boolean): boolean {
    const { tour } = this;
    const { network, legs } = tour;
    const from = this.callLeaving(second, backwards);
    for (let slot = from * NEIGHBOURS; slot < (from + 1) * NEIGHBOURS; slot++) {
      this.steps++;
      const to = network.neighbours[slot];
      if (network.cost(from, to) >= gain + legs[second]) break;
      const place = tour.placeOf[network.stopOf[to]];
      const call = tour.calls[place];
      if (to === call && place - 1 !== first && place - 1 !== second) {
        if (twisted ? tryTwist(tour, first, second, place - 1) : trySwap(tour, first, second, place - 1)) return true;
      }
      if (to === network.opposite[call] && place !== first && place !== second && place < legs.length) {
        if (tryTwist(tour, first, second, place)) return true;
      }
    }
    return false;
  }

  private callLeaving(cut: number, backwards: boolean): number {
    const { calls, network } = this.tour;
    return backwards ? network.opposite[calls[cut + 1]] : calls[cut];
  }
}
