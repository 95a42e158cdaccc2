/** A typed array that grows. */
export class List<Items extends Int8Array | Uint16Array | Int32Array | Float64Array> {
  length = 0;
  /** Longer than the list, and replaced as it grows. */
  items: Items;

  /** Room that is never written to takes no memory, so `capacity` may be a generous bound. */
  constructor(
    private readonly ArrayType: new (length: number) => Items,
    capacity = 1024,
  ) {
    this.items = new ArrayType(capacity);
  }

  push(value: number): void {
    if (this.length === this.items.length) this.grow(1);
    this.items[this.length++] = value;
  }

  append(values: Items): void {
    this.reserve(values.length).set(values, this.length);
    this.length += values.length;
  }

  /** The items, with room for `count` more. A loop that fills them sets `length` afterwards. */
  reserve(count: number): Items {
    if (this.length + count > this.items.length) this.grow(count);
    return this.items;
  }

  /** The items so far, without a copy. */
  view(): Items {
    return this.items.subarray(0, this.length) as Items;
  }

  /** For another thread, which a view would bring the spare room too. */
  copy(): Items {
    return this.items.slice(0, this.length) as Items;
  }

  private grow(count: number): void {
    const larger = new this.ArrayType(Math.max(2 * this.length, this.length + count));
    larger.set(this.view());
    this.items = larger;
  }
}
