import type { Point } from '../engine/queries/requests.js';
import { setTypedStopOption } from '../engine/queries/typed-options.js';
import { pointFromText } from '../engine/queries/typed-text.js';
import type { QueryFlags } from './query.js';

export function pointsFrom(words: string[]): Point[] {
  // A point pasted from a web map has a space after its comma, and the shell splits it there.
  const texts: string[] = [];
  for (const word of words) texts.push(texts.at(-1)?.endsWith(',') ? `${texts.pop() ?? ''}${word}` : word);
  return texts.map((text, index) => pointFromText(`Point ${index + 1}`, text));
}

export function stopsFrom(words: string[], flags: QueryFlags): Point[] {
  const points = pointsFrom(words);
  for (const [name, value] of Object.entries(flags))
    if (value !== undefined) setTypedStopOption(points, name, String(value));
  return points;
}
