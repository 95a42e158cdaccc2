import { INFINITE } from '../cost/cost-model.js';
import { metersBetween } from '../map/stretch.js';
import { Table } from '../matrix/table.js';
import type { TourProblem } from '../tour/order.js';
import { callsOnTheWay } from './calls.js';
import type { Query } from './query.js';
import type { Place } from './snap.js';

/** For each metre as the crow flies: a slow drive by a roundabout way. */
const GUESSED_COST = { time: 200, distance: 150 };

/** The costs at departure between all ways of calling at some places, of which the first and the last are the tour's ends. */
export class TourCosts implements TourProblem {
  readonly firstCall: Int32Array;
  readonly costs: Float64Array;
  private readonly callPlaces: Place[];

  constructor(
    private readonly query: Query,
    places: Place[],
    turnAtStops: boolean,
  ) {
    const { cells } = new Table(query, { routesFollow: true });
    const callsByStop = places.map((place, index) => {
      const calls = index > 0 && index < places.length - 1 ? callsOnTheWay(cells.costs, place, turnAtStops) : [];
      if (calls.every(({ isFree }) => isFree)) return [{ from: cells.source(place), to: cells.target(place) }];
      return calls.map((call) => ({
        from: cells.source(place, call.departures(0)),
        to: cells.target(place, call.arrivals),
      }));
    });
    const calls = callsByStop.flat();
    this.firstCall = new Int32Array(places.length + 1);
    callsByStop.forEach(({ length }, stop) => (this.firstCall[stop + 1] = this.firstCall[stop] + length));
    this.callPlaces = calls.map(({ from }) => from.place);
    this.costs = new Float64Array(calls.length ** 2);
    cells.forEachLine(
      { places: this.callPlaces, endAt: (call) => calls[call].from },
      { places: this.callPlaces, endAt: (call) => calls[call].to },
      (legs, row) => {
        legs.cost.forEach(
          (cost, column) => (this.costs[row * calls.length + column] = cost < INFINITE ? cost : Infinity),
        );
      },
    );
  }

  /** Makes the first or the last stop a mere stand-in, so that the tour may start or end at any other. */
  free(end: 'start' | 'end'): void {
    const count = this.callPlaces.length;
    for (let call = 0; call < count; call++) this.costs[end === 'start' ? call : (call + 1) * count - 1] = 0;
  }

  /** Whether a stop can lie between the tour's ends. */
  isJoined(stop: number): boolean {
    const { costs, callPlaces } = this;
    return this.callsOf(stop).some((call) => costs[call] + costs[(call + 1) * callPlaces.length - 1] < Infinity);
  }

  /** For a stop that is cut off at departure, but not by the time that the vehicle gets there. */
  guessLegsOf(stop: number): void {
    const { costs, callPlaces } = this;
    const costPerMeter = GUESSED_COST[this.query.costs.base.objective];
    for (const call of this.callsOf(stop)) {
      callPlaces.forEach(({ position }, other) => {
        const guess = Math.round(costPerMeter * metersBetween(callPlaces[call].position, position));
        for (const at of [call * callPlaces.length + other, other * callPlaces.length + call])
          if (costs[at] === Infinity) costs[at] = guess;
      });
    }
  }

  private callsOf(stop: number): number[] {
    return Array.from(
      { length: this.firstCall[stop + 1] - this.firstCall[stop] },
      (_, call) => this.firstCall[stop] + call,
    );
  }
}
