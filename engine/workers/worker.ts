// A worker thread. It has an engine of its own on the shared map, and learns of closures from their file.
import { Piscina } from 'piscina';
import { mapNamedIn } from '../atlas/pick-map.js';
import { finish } from '../background.js';
import { ClosureState } from '../closures/closure-state.js';
import { ClosureStore } from '../closures/store.js';
import type { Columns } from '../map/format.js';
import { type OpenEngine, openEngine } from '../open-engine.js';
import { answerOsrm } from '../osrm/answer.js';
import type { OsrmQuery } from '../osrm/api.js';
import { LONG_QUERIES, readRequest } from '../queries/answers.js';
import { withLanguage } from '../queries/validate.js';
import { asFailure, type Outcome } from './failure.js';
import type { Job, Setup } from './messages.js';

/** Once a thread has handed over memory, V8 runs all its typed arrays slower. So only a huge reply is not copied. */
const MOST_COPIED_BYTES = 32e6;

const setup = Piscina.workerData as Setup;
let opened: [OpenEngine, ClosureState] | undefined;

function read<Name extends keyof Columns>(...names: Name[]): Pick<Columns, Name> {
  return Object.fromEntries(names.map((name) => [name, setup.columns[name]])) as Pick<Columns, Name>;
}

function open(): [OpenEngine, ClosureState] {
  const state = new ClosureState(new ClosureStore(setup.closureFile));
  const engine = openEngine({ read }, setup.vehicles);
  finish(state.attach(engine.layer));
  return [engine, state];
}

export default function answer({ query, request, columns, language, traffic }: Job): unknown {
  Object.assign(setup.columns, columns);
  try {
    const parsed = withLanguage(readRequest(request), language);
    mapNamedIn(parsed, [setup]);
    const [engine, state] = (opened ??= open());
    // Every write that was acknowledged before this job was sent is in the file by now.
    state.refresh();
    if (traffic?.id !== engine.searches.traffic?.id) engine.searches.useTraffic(traffic);
    const pieces = query === 'osrm' ? answerOsrm(engine, parsed as OsrmQuery) : LONG_QUERIES[query](engine, parsed);
    const result: Outcome<Uint8Array[]> = { value: pieces };
    if (pieces.reduce((sum, { length }) => sum + length, 0) <= MOST_COPIED_BYTES) return result;
    return Piscina.move({
      [Piscina.transferableSymbol]: pieces.map(({ buffer }) => buffer),
      [Piscina.valueSymbol]: result,
    } as never);
  } catch (error) {
    return asFailure(error);
  }
}
