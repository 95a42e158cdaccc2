// A worker thread. It has an engine of its own on the shared map, and learns of closures from their file.
import { Piscina } from 'piscina';
import { ClosureStore } from '../closures/store.js';
import { MilepostError } from '../errors.js';
import type { Columns } from '../map/format.js';
import { type OpenEngine, openEngine } from '../open-engine.js';
import { LONG_QUERIES } from '../queries/answers.js';
import { parseRequest } from '../queries/validate.js';
import type { Job, Result, Setup } from './messages.js';

/** Once a thread has handed over memory, V8 runs all its typed arrays slower. So only a huge reply is not copied. */
const MOST_COPIED_BYTES = 32e6;

const { columns, closureFile, vehicles } = Piscina.workerData as Setup;
let engine: OpenEngine | undefined;

function read<Name extends keyof Columns>(...names: Name[]): Pick<Columns, Name> {
  return Object.fromEntries(names.map((name) => [name, columns[name]])) as Pick<Columns, Name>;
}

export default function answer({ query, request, traffic }: Job): unknown {
  try {
    engine ??= openEngine({ read }, new ClosureStore(closureFile), vehicles);
    // Every write that was acknowledged before this job was sent is in the file by now.
    engine.state.refresh();
    if (traffic?.id !== engine.searches.traffic?.id) engine.searches.useTraffic(traffic);
    const pieces = LONG_QUERIES[query](engine, request instanceof Uint8Array ? parseRequest(request) : request);
    const result: Result = { pieces };
    if (pieces.reduce((sum, { length }) => sum + length, 0) <= MOST_COPIED_BYTES) return result;
    return Piscina.move({
      [Piscina.transferableSymbol]: pieces.map(({ buffer }) => buffer),
      [Piscina.valueSymbol]: result,
    } as never);
  } catch (error) {
    if (!(error instanceof MilepostError)) throw error;
    return { code: error.code, message: error.message, details: error.details } satisfies Result;
  }
}
