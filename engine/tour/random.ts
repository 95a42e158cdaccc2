/** Xorshift from a fixed seed, so that a problem always gets the same order. */
export class Random {
  private state = 0x2f6e2b1;

  /** A number between 0 and 1, and never either. */
  fraction(): number {
    this.state ^= this.state << 13;
    this.state ^= this.state >>> 17;
    this.state ^= this.state << 5;
    return (this.state >>> 0) / 2 ** 32;
  }

  below(limit: number): number {
    return Math.floor(this.fraction() * limit);
  }
}
