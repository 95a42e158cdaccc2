import { asFailure, type Outcome } from '../../engine/workers/failure.js';
import { type Call, runTask } from './tasks.js';

export default function work(call: Call): Promise<Outcome<unknown>> {
  return runTask(call).then((value) => ({ value }), asFailure);
}
