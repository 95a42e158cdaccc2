/** Gives a function that runs updates in the order that they were made, however long each takes. */
export function takingTurns(): <Result>(update: () => Result | Promise<Result>) => Promise<Result> {
  let last: Promise<unknown> = Promise.resolve();
  return (update) => {
    const result = last.then(update);
    last = result.catch(() => undefined);
    return result;
  };
}
