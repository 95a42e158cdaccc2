// The Viterbi pass of a hidden Markov model, shared by GPS traces and the lines of closures.

/** The likeliest reading of the observations so far that ends in one way. A lower cost is likelier. */
export interface Reading<Self> {
  cost: number;
  previous?: Self;
}

export const likeliest = <State extends Reading<State>>(states: readonly State[]): State =>
  states.reduce((a, b) => (b.cost < a.cost ? b : a));

/**
 * The likeliest chain of states, first to last, for the observations from `first` up to `end`.
 * `advance` gives an observation's states from those of the one before, and ends the chain early by giving none.
 */
export function viterbi<State extends Reading<State>>(
  first: number,
  end: number,
  advance: (states: State[], index: number) => State[],
): State[] {
  let states: State[] = [];
  for (let index = first; index < end; index++) {
    const next = advance(states, index);
    if (next.length === 0) break;
    states = next;
  }
  const chain: State[] = [];
  for (let state = states.length > 0 ? likeliest(states) : undefined; state; state = state.previous) chain.push(state);
  return chain.reverse();
}
