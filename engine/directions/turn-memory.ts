import type { Turn } from '../map/ids.js';

const MOST_OFFERS = 64;

/**
 * Keeps values for the turns that routes take most. Keeping one that is never used again costs the garbage collector
 * more than working it out, so each time that the memory fills up, it starts again and asks for more offers.
 */
export class TurnMemory<Value> {
  private readonly values = new Map<Turn, Value>();
  private readonly offers: Uint8Array;
  private offersNeeded = 1;

  constructor(
    turnCount: number,
    private readonly capacity: number,
  ) {
    this.offers = new Uint8Array(turnCount);
  }

  get(turn: Turn): Value | undefined {
    return this.offers[turn] < this.offersNeeded ? undefined : this.values.get(turn);
  }

  offer(turn: Turn, value: Value): void {
    if (++this.offers[turn] < this.offersNeeded) return;
    this.values.set(turn, value);
    if (this.values.size <= this.capacity) return;
    this.values.clear();
    this.offers.fill(0);
    this.offersNeeded = Math.min(4 * this.offersNeeded, MOST_OFFERS);
  }
}
