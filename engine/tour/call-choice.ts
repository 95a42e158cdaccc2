import type { Network } from './network.js';
import type { Tour } from './tour.js';

/** Finds the best calls for an order of stops, as the shortest path through one layer of calls for each stop. */
export class CallChoice {
  private readonly cheapest: Float64Array;
  private readonly previous: Int32Array;

  constructor(private readonly network: Network) {
    this.cheapest = new Float64Array(network.callCount);
    this.previous = new Int32Array(network.callCount);
  }

  /** Gives a tour the best calls for its order, and says whether that made it cheaper. */
  improve(tour: Tour): boolean {
    const { network, cheapest, previous } = this;
    const { firstCall, stopOf, stopCount, callCount } = network;
    if (callCount === stopCount) return false;
    for (let place = 1; place < stopCount; place++) {
      const before = stopOf[tour.calls[place - 1]];
      const stop = stopOf[tour.calls[place]];
      for (let to = firstCall[stop]; to < firstCall[stop + 1]; to++) {
        let least = Infinity;
        for (let from = firstCall[before]; from < firstCall[before + 1]; from++) {
          const cost = cheapest[from] + network.cost(from, to);
          if (cost >= least) continue;
          least = cost;
          previous[to] = from;
        }
        cheapest[to] = least;
      }
    }

    let call = firstCall[stopCount - 1];
    for (let other = call + 1; other < callCount; other++) if (cheapest[other] < cheapest[call]) call = other;
    if (cheapest[call] >= tour.cost) return false;
    for (let place = stopCount - 1; place >= 0; place--, call = previous[call]) {
      if (tour.calls[place] !== call) tour.setCall(place, call);
    }
    return true;
  }
}
