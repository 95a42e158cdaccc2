import { binds } from '../closures/effects.js';
import { firstRuleChange } from '../cost/timed-changes.js';
import { localTime } from '../time.js';
import type { Query } from './query.js';
import type { Notice } from './responses.js';

/** For an answer that holds the clock at departure, when something that binds its vehicle changes before its trips end. */
export function rulesChangeNotices(query: Query, longestMs: number): Notice[] {
  const { map, costs, departAt, vehicle, effects } = query;
  const until = departAt + longestMs;
  let first = firstRuleChange(map.graph, costs.base, { from: departAt, until });
  for (const effect of effects.all) {
    if (binds(effect, vehicle)) first = Math.min(first, effect.timetable.nextChange(departAt, until));
  }
  if (first === Infinity) return [];
  const at = localTime(first, query.zoneOf(query.stops[0].place));
  const message = `Timed rules and closures count as they are at departure. One changes at ${at}, before the longest trip ends, so a route may differ.`;
  return [{ code: 'rules_change', message, at }];
}
