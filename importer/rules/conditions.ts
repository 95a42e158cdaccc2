// Reads `*:conditional` values: `no @ (Mo-Fr 07:00-09:00 AND weight>7.5); yes @ delivery`.
import type { Condition, Dimension, Timed } from '../../engine/map/facts.js';
import { readPeriods } from './periods.js';
import { readMeasure } from '../../engine/measures.js';

type Circumstance = NonNullable<Condition['circumstances']>[number];
type Size = NonNullable<Condition['sizes']>[number];

const CIRCUMSTANCES: [Circumstance, RegExp][] = [
  ['local', /^(destination|delivery|customers?|private|loading)$/],
  ['hazmat', /^(hazmat(:\w+)?|placarded)$/],
  ['weather', /^(wet|dry|rain|snow|ice|fog|flood(ing)?)$/],
  ['others', /^(agricultural|forestry|emergency|disabled|permit(_holder)?|residents?|psv|bus|taxi|trailer|caravan)$/],
];

const SIZE = /^(?:max)?(height|width|length|weightrating|weight|axleload) ?(<=|>=|<|>|=) ?(.+)$/;
const DIMENSIONS: Record<string, Dimension> = {
  height: 'height',
  width: 'width',
  length: 'length',
  weight: 'weight',
  weightrating: 'weightRating',
  axleload: 'axleLoad',
};

function readSize(part: string): Size | undefined {
  const match = SIZE.exec(part);
  const value = match && readMeasure(match[3], DIMENSIONS[match[1]]);
  return value ? { dimension: DIMENSIONS[match[1]], is: match[2] as Size['is'], value } : undefined;
}

export function readCondition(source: string): Condition {
  const text = source.replace(/[()]/g, ' ').replace(/\s+/g, ' ').trim();
  const condition: Condition = { text };
  for (const part of text.toLowerCase().split(' and ')) {
    const circumstance = CIRCUMSTANCES.find(([, pattern]) => pattern.test(part))?.[0];
    const size = readSize(part);
    const periods = condition.periods ? undefined : readPeriods(part);
    if (circumstance) (condition.circumstances ??= []).push(circumstance);
    else if (size) (condition.sizes ??= []).push(size);
    else if (periods) condition.periods = periods;
    else condition.unread = true;
  }
  return condition;
}

/** A `;` may separate rules, the values of one rule, or the parts of one condition. */
function splitRules(tag: string): { value: string; condition: string }[] {
  const rules: { value: string; condition: string }[] = [];
  let listed = '';
  for (const piece of tag.split(';')) {
    const at = piece.indexOf('@');
    const last = rules.at(-1);
    if (at >= 0) rules.push({ value: listed + piece.slice(0, at), condition: piece.slice(at + 1) });
    else if (last && !last.condition.trim().endsWith(')')) last.condition += `;${piece}`;
    else listed += `${piece};`;
    if (at >= 0) listed = '';
  }
  return rules.length > 0 ? rules : [{ value: tag, condition: '' }];
}

/** `destination; delivery` is either of two conditions, where `Sa; Su` is one. */
function readAlternatives(text: string): Condition[] {
  const alternatives = text.split(/[;,]/).map(readCondition);
  const areAllCircumstances = alternatives.every(
    ({ circumstances, unread, periods }) => circumstances && !unread && !periods,
  );
  return areAllCircumstances ? alternatives : [readCondition(text.replace(/[;\s]+$/, ''))];
}

/** Leaves out rules whose value cannot be read. */
export function readConditional<Value>(tag: string, readValue: (text: string) => Value | undefined): Timed<Value>[] {
  return splitRules(tag).flatMap((rule) => {
    const value = readValue(rule.value.trim());
    return value === undefined ? [] : readAlternatives(rule.condition).map((when) => ({ value, when }));
  });
}

export function hasUnreadCondition(tags: ReadonlyMap<string, string>): boolean {
  return [...tags].some(
    ([key, value]) => key.endsWith(':conditional') && readConditional(value, String).some(({ when }) => when.unread),
  );
}
