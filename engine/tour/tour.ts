import type { Network } from './network.js';

/** A tour being improved. A _place_ is an index into it, and _cut_ p is the leg from place p to place p + 1. */
export class Tour {
  readonly calls: Int32Array;
  readonly placeOf: Int32Array;
  /** The cost of each cut. */
  readonly legs: Float64Array;
  cost = 0;
  /** What driving each cut backwards would add, summed up to each place. */
  private readonly reversal: Float64Array;
  private readonly draft: Int32Array;
  /** The stops at new legs. No others are worth another look. */
  private readonly awake: number[] = [];
  private readonly isAwake: Uint8Array;

  constructor(readonly network: Network) {
    const { stopCount } = network;
    this.calls = new Int32Array(stopCount);
    this.placeOf = new Int32Array(stopCount);
    this.legs = new Float64Array(stopCount - 1);
    this.reversal = new Float64Array(stopCount);
    this.draft = new Int32Array(stopCount);
    this.isAwake = new Uint8Array(stopCount);
  }

  load(calls: ArrayLike<number>): void {
    this.calls.set(calls);
    this.measure(0, calls.length - 1);
  }

  /** Like `load`, but wakes the stops at the legs that are new. */
  changeTo(calls: number[]): void {
    for (let cut = 0; cut < calls.length - 1; cut++) {
      const place = this.placeOf[this.network.stopOf[calls[cut]]];
      if (this.calls[place] === calls[cut] && this.calls[place + 1] === calls[cut + 1]) continue;
      this.wake(calls[cut]);
      this.wake(calls[cut + 1]);
    }
    this.load(calls);
  }

  /** What it adds to the legs between two places to drive them backwards. */
  reversalCost(first: number, last: number): number {
    return this.reversal[last] - this.reversal[first];
  }

  /** Reverses the stretch between two cuts. */
  reverse(p: number, q: number): void {
    this.copyToDraft(p, q, true, p + 1);
    this.adoptDraft(p, q);
  }

  /** Swaps the stretch between cuts p and q with that between q and r, and may reverse either. */
  swap(p: number, q: number, r: number, reverseFirst: boolean, reverseSecond: boolean): void {
    const seam = p + r - q;
    this.copyToDraft(q, r, reverseSecond, p + 1);
    this.copyToDraft(p, q, reverseFirst, seam + 1);
    this.adoptDraft(p, r);
    this.wakeCut(seam);
  }

  /** Calls in another way at the stop in a place. */
  setCall(place: number, call: number): void {
    this.calls[place] = call;
    this.measure(place, place);
    if (place > 0) this.wakeCut(place - 1);
    if (place < this.legs.length) this.wakeCut(place);
  }

  wakeCut(cut: number): void {
    this.wake(this.calls[cut]);
    this.wake(this.calls[cut + 1]);
  }

  takeAwakeStop(): number | undefined {
    const stop = this.awake.shift();
    if (stop !== undefined) this.isAwake[stop] = 0;
    return stop;
  }

  private wake(call: number): void {
    const stop = this.network.stopOf[call];
    if (!this.isAwake[stop]) this.awake.push(stop);
    this.isAwake[stop] = 1;
  }

  private copyToDraft(p: number, q: number, backwards: boolean, start: number): void {
    const { calls, draft, network } = this;
    for (let step = 0; step < q - p; step++) {
      draft[start + step] = backwards ? network.opposite[calls[q - step]] : calls[p + 1 + step];
    }
  }

  private adoptDraft(p: number, q: number): void {
    for (let place = p + 1; place <= q; place++) this.calls[place] = this.draft[place];
    this.measure(p + 1, q);
    this.wakeCut(p);
    this.wakeCut(q);
  }

  /** Catches up with a change of the calls from one place to another. */
  private measure(first: number, last: number): void {
    const { network, calls, placeOf, legs, reversal } = this;
    const { stopOf, opposite } = network;
    for (let place = first; place <= last; place++) placeOf[stopOf[calls[place]]] = place;
    const end = Math.min(last + 1, legs.length);
    const reversalBefore = reversal[end];
    for (let cut = Math.max(first - 1, 0); cut < end; cut++) {
      const leg = network.cost(calls[cut], calls[cut + 1]);
      this.cost += leg - legs[cut];
      legs[cut] = leg;
      reversal[cut + 1] = reversal[cut] + network.cost(opposite[calls[cut + 1]], opposite[calls[cut]]) - leg;
    }
    const shift = reversal[end] - reversalBefore;
    for (let place = end + 1; place < reversal.length; place++) reversal[place] += shift;
  }
}
