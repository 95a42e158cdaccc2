import type { Cause } from './responses.js';

const MOST_NAMED = 5;
const AVOIDED = { tolls: 'toll road', motorways: 'motorway', ferries: 'ferry', unpaved: 'unpaved road' };
const RULES = { access: 'ban', oneway: 'one-way rule', turn: 'turn ban' };

function textOf(cause: Cause): string {
  if (cause.kind === 'closure') return cause.reason ? `${cause.id} (${cause.reason})` : cause.id;
  if (!('way' in cause)) return `avoided area ${cause.area + 1}${cause.name ? ` (${cause.name})` : ''}`;
  const road = cause.name ? `${cause.name} (way ${cause.way})` : `way ${cause.way}`;
  if (cause.kind === 'avoid') return `the avoided ${AVOIDED[cause.avoid]} ${road}`;
  const hours = cause.during ? ` during ${cause.during}` : cause.except ? ` except ${cause.except}` : '';
  const when = hours + (cause.assumed ? ' (taken to hold, as the map cannot tell)' : '');
  if (cause.kind !== 'limit')
    return `the ${RULES[cause.rule]}${cause.kind === 'access' ? ` for ${cause.vehicle}s` : ''} on ${road}${when}`;
  const { tag, value } = cause;
  const unit = /weight|load/.test(tag) ? 't' : 'm';
  return `${tag} ${typeof value === 'number' ? `${Number(value.toFixed(2))} ${unit}` : value} on ${road}${when}`;
}

export function causeNames(causes: readonly Cause[]): string {
  const named = causes.slice(0, MOST_NAMED);
  const closures = named.filter(({ kind }) => kind === 'closure').map(textOf);
  const others = named.filter(({ kind }) => kind !== 'closure').map(textOf);
  if (closures.length > 0) others.unshift(`${closures.length > 1 ? 'closures' : 'closure'} ${closures.join(', ')}`);
  return others.join(' and ') + (causes.length > MOST_NAMED ? ` and ${causes.length - MOST_NAMED} more` : '');
}

export const capitalized = (text: string): string => text[0].toUpperCase() + text.slice(1);
