import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

interface ArrayType<Values> {
  new (buffer: ArrayBuffer, byteOffset: number, length: number): Values;
  BYTES_PER_ELEMENT: number;
}

const LARGE_BYTES = 1 << 20;
/**
 * glibc gives a block of over 32 MiB its own mapping, which goes back to the system when it is freed. Smaller ones may
 * share a heap that seldom shrinks, so that each swap of a map would leave the old one's memory behind.
 * The spare room is never touched, and so takes none.
 */
const OWN_MAPPING_BYTES = 33 << 20;

function allocate<Values>(
  Type: ArrayType<Values>,
  length: number,
  BufferType: new (bytes: number) => ArrayBufferLike,
): Values {
  const bytes = length * Type.BYTES_PER_ELEMENT;
  return new Type(
    new BufferType(bytes < LARGE_BYTES ? bytes : Math.max(bytes, OWN_MAPPING_BYTES)) as ArrayBuffer,
    0,
    length,
  );
}

/** For an array that grows with the map. It must not be sent to another thread, which would copy its spare room too. */
export function mapSized<Values>(Type: ArrayType<Values>, length: number): Values {
  return allocate(Type, length, ArrayBuffer);
}

/** The same, but it goes to other threads without a copy. */
export function sharedArray<Values>(Type: ArrayType<Values>, length: number): Values {
  return allocate(Type, length, SharedArrayBuffer);
}

export const sharedInts = (length: number): Int32Array => sharedArray(Int32Array, length);

export function copyOf<Values extends Int16Array | Int32Array>(values: Values, make = mapSized): Values {
  const copy = make(values.constructor as unknown as ArrayType<Values>, values.length);
  copy.set(values);
  return copy;
}

let collect = globalThis.gc;

/**
 * Frees large arrays that have just been let go. V8 does not count shared memory, and a quiet program makes little other
 * garbage, so left to itself it may hold a whole old map for hours.
 */
export function collectGarbage(type: 'major' | 'minor' = 'major'): void {
  if (!collect) {
    setFlagsFromString('--expose-gc');
    collect = runInNewContext('gc') as NodeJS.GCFunction;
    setFlagsFromString('--no-expose-gc');
  }
  // Node.js 20 takes any argument at all to mean a minor collection.
  if (type === 'major') collect();
  else collect({ type });
}
