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
  let order: Int32Array = new Int32Array(keys.length);
  const digits = new Int32Array(keys.length);
  for (let index = 0; index < keys.length; index++) order[index] = index;
  for (let shift = 0; shift < 31; shift += RADIX_BITS) {
    for (let at = 0; at < keys.length; at++) digits[at] = (keys[order[at]] >> shift) & (RADIX - 1);
    order = lookUp(order, groupIndexes(digits, RADIX).items);
  }
  return order;
}

/** Replaces each index with its value. A negative one stays as it is. */
export function lookUp(values: Int32Array, indexes: Int32Array): Int32Array {
  for (let at = 0; at < indexes.length; at++) if (indexes[at] >= 0) indexes[at] = values[indexes[at]];
  return indexes;
}
