/** A typed array that grows. */
export class List<Items extends Int8Array | Uint16Array | Int32Array | Float32Array | Float64Array> {
  length = 0;
  /** Longer than the list, and replaced as it grows. */
  items: Items;

  constructor(private readonly ArrayType: new (length: number) => Items) {
    this.items = new ArrayType(1024);
  }

  push(value: number): void {
    if (this.length === this.items.length) this.grow();
    this.items[this.length++] = value;
  }

  /** The items so far, without a copy. */
  view(): Items {
    return this.items.subarray(0, this.length) as Items;
  }

  private grow(): void {
    const larger = new this.ArrayType(2 * this.length);
    larger.set(this.items);
    this.items = larger;
  }
}
