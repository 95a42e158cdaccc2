import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

export interface SharableType<Values> {
  new (buffer: SharedArrayBuffer): Values;
  BYTES_PER_ELEMENT: number;
}

/** An array that goes to other threads without a copy. */
export function sharedArray<Values>(ArrayType: SharableType<Values>, length: number): Values {
  return new ArrayType(new SharedArrayBuffer(length * ArrayType.BYTES_PER_ELEMENT));
}

export const sharedInts = (length: number): Int32Array => sharedArray(Int32Array, length);

export function sharedCopy(values: Int32Array): Int32Array {
  const copy = sharedInts(values.length);
  copy.set(values);
  return copy;
}

let collect = globalThis.gc;

/**
 * Frees large arrays that have just been let go. V8 does not count shared memory, and a quiet program makes little other
 * garbage, so left to itself it may hold a whole old map for hours.
 */
export function collectGarbage(): void {
  if (!collect) {
    setFlagsFromString('--expose-gc');
    collect = runInNewContext('gc') as NodeJS.GCFunction;
    setFlagsFromString('--no-expose-gc');
  }
  collect();
}
