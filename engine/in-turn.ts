/** Gives a function that runs updates in the order that they were made, however long each takes. */
export function takingTurns(): <Result>(update: () => Result | Promise<Result>) => Promise<Result> {
  let last: Promise<unknown> = Promise.resolve();
  return (update) => {
    const result = last.then(update);
    // Without the result, which could be a whole map.
    last = result.then(
      () => undefined,
      () => undefined,
    );
    return result;
  };
}
