import type { Network } from './network.js';

/**
 * Goes on to the nearest call among those that leave the fewest stops out of reach, so that one-way chains are taken
 * from the top and dead ends are left until last.
 */
export function firstTour(network: Network): Int32Array {
  const { firstCall, stopOf, stopCount, callCount, noRoute } = network;
  const lastStop = stopCount - 1;
  const stranded = new Int32Array(callCount);
  const countStranded = (stop: number, change: number): void => {
    for (let from = 0; from < callCount; from++) {
      let reaches = stopOf[from] === stop;
      for (let to = firstCall[stop]; to < firstCall[stop + 1]; to++) reaches ||= network.cost(from, to) < noRoute;
      if (!reaches) stranded[from] += change;
    }
  };
  for (let stop = 1; stop <= lastStop; stop++) countStranded(stop, 1);

  const calls = new Int32Array(stopCount);
  for (let call = 1; call < firstCall[1]; call++) if (stranded[call] < stranded[calls[0]]) calls[0] = call;
  const visited = new Uint8Array(stopCount);
  for (let place = 1; place <= lastStop; place++) {
    const [first, end] = place < lastStop ? [firstCall[1], firstCall[lastStop]] : [firstCall[lastStop], callCount];
    let least = Infinity;
    for (let call = first; call < end; call++) {
      if (visited[stopOf[call]]) continue;
      const cost = network.cost(calls[place - 1], call);
      const rank = cost + noRoute * (cost < noRoute ? stranded[call] : stopCount);
      if (rank >= least) continue;
      least = rank;
      calls[place] = call;
    }
    visited[stopOf[calls[place]]] = 1;
    countStranded(stopOf[calls[place]], -1);
  }
  return calls;
}
