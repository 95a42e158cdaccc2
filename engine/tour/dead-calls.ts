/**
 * Cuts off the calls that the start does not lead to, or that do not lead to the end. No tour can use them, and they
 * would make their stops look within reach.
 */
export function cutOffDeadCalls(costs: Float64Array, stopOf: Int32Array): void {
  const callCount = stopOf.length;
  const lastStop = stopOf[callCount - 1];
  const leadsTo = (from: number, to: number): boolean =>
    costs[from * callCount + to] < Infinity && stopOf[from] !== stopOf[to] && stopOf[from] < lastStop && stopOf[to] > 0;
  const afterStart = spread(stopOf, 0, leadsTo);
  const beforeEnd = spread(stopOf, lastStop, (to, from) => leadsTo(from, to));
  for (let call = 0; call < callCount; call++) {
    if (afterStart[call] && beforeEnd[call]) continue;
    for (let other = 0; other < callCount; other++) {
      costs[call * callCount + other] = Infinity;
      costs[other * callCount + call] = Infinity;
    }
  }
}

/** Marks the calls of a stop, and all that a chain of links joins to them. */
function spread(stopOf: Int32Array, stop: number, isLinked: (marked: number, other: number) => boolean): Uint8Array {
  const marked = Uint8Array.from(stopOf, (owner) => Number(owner === stop));
  const unexplored = [...marked.keys()].filter((call) => marked[call]);
  for (let call = unexplored.pop(); call !== undefined; call = unexplored.pop()) {
    for (let other = 0; other < marked.length; other++) {
      if (marked[other] || !isLinked(call, other)) continue;
      marked[other] = 1;
      unexplored.push(other);
    }
  }
  return marked;
}
