// Writes JSON a piece at a time, so that no list has to fit in one string.

function* listPieces(items: Iterable<unknown>): Generator<string> {
  let comma = '';
  yield '[';
  for (const item of items) {
    yield comma + JSON.stringify(item);
    comma = ',';
  }
  yield ']';
}

const isList = (value: unknown): value is Iterable<unknown> =>
  typeof value === 'object' && value !== null && Symbol.iterator in value;

/** A member that is a generator becomes a list. */
export function* jsonPieces(document: object): Generator<string> {
  const members = Object.entries(document).filter(([, value]) => value !== undefined);
  for (const [index, [name, value]] of members.entries()) {
    yield `${index === 0 ? '{' : ','}${JSON.stringify(name)}:`;
    yield* isList(value) ? listPieces(value) : [JSON.stringify(value)];
  }
  yield '}\n';
}

export function feature(geometry: object | undefined, properties: object): object {
  return { type: 'Feature', geometry: geometry ?? null, properties };
}

export function featureCollection(features: Iterable<object>, attribution: string): Iterable<string> {
  return jsonPieces({ type: 'FeatureCollection', attribution, features });
}
