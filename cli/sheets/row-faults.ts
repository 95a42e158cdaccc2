// Tells a bad row from a failure of the whole job, and words the engine's messages in terms of rows.
import { MilepostError } from '../../engine/errors.js';

/** The engine's way of naming a field of a request's point. */
const POINT_FIELD = /^points\[\d+\]\.?/;

/** The value, or the error that makes this row a bad one. */
export function orFault<Value>(read: () => Value): Value | MilepostError {
  try {
    return read();
  } catch (error) {
    if (error instanceof MilepostError) return error;
    throw error;
  }
}

/** The same for a query. An option that is wrong is wrong for every row, so it stops the job. */
export function answerOrFault<Value>(ask: () => Value): Value | MilepostError {
  const answer = orFault(ask);
  if (!(answer instanceof MilepostError) || answer.code === 'off_map' || answer.code === 'no_route') return answer;
  if (POINT_FIELD.test(answer.message)) return new MilepostError(answer.code, answer.message.replace(POINT_FIELD, ''));
  throw answer;
}

/** Replaces each "point 3", "source 3" or "target 3" with the name of the point at that index. */
export function withPointsNamed(message: string, nameOf: (index: number, kind: string) => string | undefined): string {
  return message.replace(/\b(point|source|target) (\d+)/gi, (words, kind: string, number: string, at: number) => {
    const name = nameOf(Number(number) - 1, kind.toLowerCase()) ?? words;
    return at === 0 ? name[0].toUpperCase() + name.slice(1) : name;
  });
}
