import { statSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';
import { LARGE_BYTES } from '../importer/job.js';

/**
 * A small import is over in a second, much of it spent waiting for V8 to optimize code. Simpler code comes sooner, which
 * saves an eighth of that time, and would cost a large import as much. It lasts for the whole process.
 */
export function favourQuickStart(extracts: string[]): void {
  const sizeOf = (path: string): number => {
    try {
      return statSync(path).size || Infinity;
    } catch {
      return Infinity;
    }
  };
  if (extracts.reduce((sum, path) => sum + sizeOf(path), 0) > LARGE_BYTES) return;
  setFlagsFromString('--max-inlined-bytecode-size=27');
  setFlagsFromString('--no-turbo-loop-peeling');
}
