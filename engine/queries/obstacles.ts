// Names what stands in a vehicle's way on part of a road. Searches only know that it costs more.
import type { Effect } from '../closures/effects.js';
import { accessUnder, type Ban, bansAlong, bansAtTurn, CLOSED, FREE } from '../cost/access.js';
import { IS_OF_KIND, isTollBooth } from '../cost/avoid.js';
import type { CostModel } from '../cost/cost-model.js';
import { Judge } from '../cost/judge.js';
import { E7 } from '../geo.js';
import { NONE, roadOf, type Turn } from '../map/ids.js';
import { alongEdge, projectionAt, type Stretch } from '../map/stretch.js';
import type { Query } from './query.js';
import type { Cause, RuleCause, When } from './responses.js';

export interface Obstacle extends Stretch {
  cause: Cause;
  /** Of a closure or an area. */
  effect?: Effect;
}

function whenOf({ value: plain, timed = [] }: Ban, judge: Judge): When & { index: number } {
  const truths = timed.map(({ when }) => judge.truths(when)[0]);
  // A rule that may or may not hold decides only where it is stricter than the plain one.
  const index = timed.findLastIndex(({ value }, at) =>
    truths[at] === 'holds' ? value !== FREE : truths[at] !== 'fails' && value > plain,
  );
  const lifting = timed.filter(({ value, when }) => value < plain && !when.unread).map(({ when }) => when.text);
  const isUnsure =
    index >= 0 ? truths[index] !== 'holds' : timed.some(({ value }, at) => value < plain && truths[at] === 'holiday');
  return {
    index,
    ...(index >= 0 ? { during: timed[index].when.text } : lifting.length > 0 && { except: lifting.join('; ') }),
    ...(isUnsure && { assumed: true }),
  };
}

function causeOf(ban: Ban, judge: Judge): RuleCause {
  const { kind: rule, tag, limit, timed = [] } = ban;
  const { index, ...when } = whenOf(ban, judge);
  if (tag) return { kind: 'limit', tag, value: limit ? (limit.timed?.[index] ?? limit).value : 'no', ...when };
  const isTimed = (when.during ?? when.except) && timed.some((rule) => rule.when.periods);
  return { kind: isTimed ? 'timed' : 'access', rule: rule as 'access', vehicle: judge.vehicle.type, ...when };
}

/**
 * What shuts a stretch, or the turn onto it, to the query's vehicle when it gets there.
 * Given the `usual` costs that the stretch was chosen by, also what only slows or penalizes it beyond those.
 */
export function obstaclesOn(
  query: Query,
  stretch: Stretch,
  turn: Turn,
  elapsed: number,
  usual?: CostModel,
): Obstacle[] {
  const { map, costs, vehicle } = query;
  const { roads, turns, facts } = map.graph;
  const { edge, from, to } = stretch;
  const road = roadOf(edge);
  const time = query.departAt + elapsed;
  const obstacles: Obstacle[] = [];

  const add = (cause: RuleCause, until: number): void => {
    const { latE7, lonE7 } = map.index.positionOf(projectionAt(road, alongEdge(edge, from), roads));
    const where = { way: roads.roadWay[road], name: map.nameOf(road), lat: latE7 / E7, lon: lonE7 / E7 };
    obstacles.push({ edge, from, to: until, cause: { ...cause, ...where } });
  };
  const addBans = (bans: Ban[], usualAccess: number, until: number): void => {
    const judge = new Judge(vehicle, map.graph.factsOf(road).timeZone, { from: time, until: time });
    for (const ban of bans) {
      const access = accessUnder(ban, judge);
      if (access === CLOSED || (access !== FREE && usualAccess & FREE)) add(causeOf(ban, judge), until);
    }
  };

  const roadFacts = map.graph.factsOf(road);
  const { avoid } = costs.base;
  if (turn !== NONE && costs.base.verdictAt(turn, time).access !== FREE) {
    const turnFacts = facts.turnFacts[turns.turnFacts[turn]];
    if (avoid.includes('tolls') && isTollBooth(turnFacts, roadFacts, vehicle.type))
      add({ kind: 'avoid', avoid: 'tolls' }, from);
    addBans(bansAtTurn(turnFacts, vehicle), usual?.verdictAt(turn).access ?? CLOSED, from);
  }
  if (to > from && costs.base.accessOn(edge, time) !== FREE) {
    for (const kind of avoid) if (IS_OF_KIND[kind](roadFacts, vehicle.type)) add({ kind: 'avoid', avoid: kind }, to);
    addBans(bansAlong(roadFacts.directions[edge & 1], vehicle), usual?.accessOn(edge) ?? CLOSED, to);
  }
  for (const { effect, ...affected } of costs.stretchesOn(edge, from, to, elapsed)) {
    if (!effect.shuts && !usual) continue;
    obstacles.push({
      edge,
      from: Math.max(from, affected.from),
      to: Math.min(to, affected.to),
      cause: effect.cause,
      effect,
    });
  }
  return obstacles.sort((a, b) => a.from - b.from);
}

/** The same for two causes that differ only in where they were met. */
export function identityOf(cause: Cause): string {
  return JSON.stringify({ ...cause, way: undefined, lat: undefined, lon: undefined, name: undefined });
}

/** One for each closure, area, and rule on a street. */
export function distinct(causes: Cause[]): Cause[] {
  const keyOf = (cause: Cause): string => identityOf(cause) + ('way' in cause ? cause.name || String(cause.way) : '');
  const seen = new Set<string>();
  return causes.filter((cause) => !seen.has(keyOf(cause)) && seen.add(keyOf(cause)));
}
