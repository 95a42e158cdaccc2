import { cutOffDeadCalls } from './dead-calls.js';
import { stopsOfCalls, type TourProblem } from './problem.js';
import type { Random } from './random.js';

export const NEIGHBOURS = 8;

/** A problem as the search reads it: with finite costs, and the calls that are worth trying after each call. */
export class Network {
  readonly firstCall: Int32Array;
  readonly stopOf: Int32Array;
  readonly stopCount: number;
  readonly callCount: number;
  /** Stands for Infinity. It outweighs any real tour, yet its sums are exact, so fewer missing legs cost less. */
  readonly noRoute: number;
  /**
   * What stands in for each call when a stretch is driven backwards. A stop's calls pair up in order, and an odd one
   * stands for itself. Moves are judged by their true cost, so a poor pairing can only hide some.
   */
  readonly opposite: Int32Array;
  /** NEIGHBOURS calls for each call, cheapest first. */
  readonly neighbours: Int32Array;
  private readonly costs: Float64Array;

  constructor({ firstCall, costs }: TourProblem) {
    this.firstCall = firstCall;
    this.stopOf = stopsOfCalls(firstCall);
    this.stopCount = firstCall.length - 1;
    this.callCount = this.stopOf.length;
    let dearest = 0;
    for (let leg = 0; leg < costs.length; leg++)
      if (costs[leg] < Infinity && costs[leg] > dearest) dearest = costs[leg];
    this.noRoute = (dearest + 1) * this.stopCount;
    this.costs = costs.slice();
    cutOffDeadCalls(this.costs, this.stopOf);
    this.opposite = this.stopOf.map((stop, call) =>
      Math.min(firstCall[stop] + ((call - firstCall[stop]) ^ 1), firstCall[stop + 1] - 1),
    );
    this.discountArrivals();
    this.neighbours = new Int32Array(this.callCount * NEIGHBOURS);
    for (let call = 0; call < this.callCount; call++) this.listNeighbours(call);
  }

  cost(from: number, to: number): number {
    return this.costs[from * this.callCount + to];
  }

  /** A call near another, found by random hops from neighbour to neighbour. */
  wander(from: number, hops: number, random: Random): number {
    let call = from;
    for (let hop = 0; hop < hops; hop++) call = this.neighbours[call * NEIGHBOURS + random.below(NEIGHBOURS)];
    return call;
  }

  /**
   * Every tour arrives once at each stop, so taking the cheapest arrival off all of them keeps the tours' ranking.
   * It lets a stop that is dear to reach from everywhere be the neighbour of those near it.
   */
  private discountArrivals(): void {
    const { costs, stopOf, callCount, noRoute, firstCall, stopCount } = this;
    const cheapest = new Float64Array(stopCount).fill(noRoute);
    for (let from = 0; from < firstCall[stopCount - 1]; from++) {
      for (let to = 0; to < callCount; to++) {
        const stop = stopOf[to];
        if (stop !== stopOf[from]) cheapest[stop] = Math.min(cheapest[stop], this.cost(from, to));
      }
    }
    for (let from = 0; from < callCount; from++) {
      for (let to = 0, leg = from * callCount; to < callCount; to++, leg++) {
        costs[leg] = costs[leg] === Infinity ? noRoute : costs[leg] - cheapest[stopOf[to]];
      }
    }
  }

  private listNeighbours(from: number): void {
    const list = this.neighbours.subarray(from * NEIGHBOURS, (from + 1) * NEIGHBOURS);
    let length = 0;
    // Starting after `from` spreads ties, so that duplicate stops do not all list the same few.
    for (let step = 1; step < this.callCount; step++) {
      const to = (from + step) % this.callCount;
      if (this.stopOf[to] === 0 || this.stopOf[to] === this.stopOf[from]) continue;
      const cost = this.cost(from, to);
      if (length === NEIGHBOURS && cost >= this.cost(from, list[length - 1])) continue;
      let slot = length < NEIGHBOURS ? length++ : length - 1;
      for (; slot > 0 && cost < this.cost(from, list[slot - 1]); slot--) list[slot] = list[slot - 1];
      list[slot] = to;
    }
  }
}
