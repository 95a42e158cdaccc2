interface Cache<Key, Value> {
  get(key: Key): Value | undefined;
  set(key: Key, value: never): unknown;
}

/** The cached value for a key, computed on first use. */
export function remember<Key, Value>(cache: Cache<Key, Value>, key: Key, compute: () => NoInfer<Value>): Value {
  let value = cache.get(key);
  if (value === undefined) cache.set(key, (value = compute()) as never);
  return value;
}
