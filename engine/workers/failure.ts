// An error's class does not survive the trip between threads.
import { type ErrorCode, MilepostError } from '../errors.js';

interface Failure {
  code: ErrorCode;
  message: string;
  details: Record<string, unknown>;
}

export type Outcome<Value> = { value: Value } | Failure;

export function asFailure(error: unknown): Failure {
  if (!(error instanceof MilepostError)) throw error;
  return { code: error.code, message: error.message, details: error.details };
}

export function valueOf<Value>(outcome: Outcome<Value>): Value {
  if ('value' in outcome) return outcome.value;
  throw new MilepostError(outcome.code, outcome.message, outcome.details);
}
