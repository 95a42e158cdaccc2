export interface TourProblem {
  /**
   * A stop can be called at in one or more ways (a truck that cannot turn round passes it in one direction or the
   * other). Stop s has calls firstCall[s] up to firstCall[s + 1].
   */
  firstCall: Int32Array;
  /** costs[from * callCount + to], between calls. Integers, or Infinity where there is no route. */
  costs: Float64Array;
}

/** The stop that each call belongs to. */
export function stopsOfCalls(firstCall: Int32Array): Int32Array {
  const stopCount = firstCall.length - 1;
  const stopOf = new Int32Array(firstCall[stopCount]);
  for (let stop = 0; stop < stopCount; stop++) stopOf.fill(stop, firstCall[stop], firstCall[stop + 1]);
  return stopOf;
}
