export interface Groups {
  /** Group `key` is `items[first[key]]` up to `items[first[key + 1]]`. */
  first: Int32Array;
  items: Int32Array;
}

/** Groups the indexes of `keys` by their key, in order, with a counting sort. A negative key is left out. */
export function groupIndexes(keys: Int32Array, keyCount: number): Groups {
  const first = new Int32Array(keyCount + 1);
  for (let index = 0; index < keys.length; index++) if (keys[index] >= 0) first[keys[index]]++;
  for (let key = 1; key <= keyCount; key++) first[key] += first[key - 1];
  const items = new Int32Array(first[keyCount]);
  for (let index = keys.length - 1; index >= 0; index--) if (keys[index] >= 0) items[--first[keys[index]]] = index;
  return { first, items };
}

const RADIX_BITS = 11;
const RADIX = 1 << RADIX_BITS;

/** The indexes of non-negative `keys` in ascending order of key: a radix sort, as a comparator would be ten times slower. */
export function sortedIndexes(keys: Int32Array): Int32Array {
  let order: Int32Array = new Int32Array(keys.length).map((_, index) => index);
  for (let shift = 0; shift < 31; shift += RADIX_BITS) {
    const previous = order;
    const digits = previous.map((index) => (keys[index] >> shift) & (RADIX - 1));
    order = groupIndexes(digits, RADIX).items.map((position) => previous[position]);
  }
  return order;
}
