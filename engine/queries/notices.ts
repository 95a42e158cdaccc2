import { NONE } from '../map/ids.js';
import { edgesOf } from '../map/stretch.js';
import { distanceText } from '../units.js';
import { capitalized, causeNames } from './cause-text.js';
import { distinct, obstaclesOn } from './obstacles.js';
import type { Query } from './query.js';
import type { Cause, Notice } from './responses.js';
import type { Place } from './snap.js';
import type { Stop } from './stop.js';

/** A road that the vehicle cannot use is worth a word if it is this much nearer than the one taken. */
const NEARER_METERS = 20;

export function withCauses(notice: Notice, causes: Cause[]): Notice {
  const closures = causes.flatMap((cause) => (cause.kind === 'closure' ? cause.id : []));
  return { ...notice, ...(closures.length > 0 && { closures }), causes };
}

export function movedNotice({ name, kind, index, shutBy }: Stop, place: Place, { units }: Query): Notice {
  const offset = distanceText(place.offsetMeters, units);
  if (!shutBy) {
    const cause = `The road nearest to ${name} is not connected to the rest of the route`;
    return { code: 'point_moved', message: `${cause}, so the point moved to one ${offset} away.`, [kind]: index };
  }
  const message = `${capitalized(name)} lies within ${causeNames(shutBy)}, so it moved to an open place ${offset} away.`;
  return withCauses({ code: 'point_moved', message, [kind]: index }, shutBy);
}

/** Where snapping could not do just what was asked. */
export function snapNotices({ name, kind, index, point, place }: Stop, query: Query): Notice[] {
  const notices: Notice[] = [];
  if (point.heading !== undefined && place.onlyEdge === NONE) {
    const message = `No open road near ${name} has traffic heading about ${point.heading}°, so its heading is left out.`;
    notices.push({ code: 'heading_ignored', message, [kind]: index });
  }
  const nearest = place.offsetMeters > NEARER_METERS ? query.nearestForAnyCar(point) : undefined;
  if (!nearest || nearest.offsetMeters > place.offsetMeters - NEARER_METERS) return notices;
  const edges = edgesOf(nearest.road);
  if (edges.some((edge) => query.costs.base.isOpen(edge))) return notices;
  const causes = edges
    .filter((edge) => query.looseCosts('car').base.isOpen(edge))
    .flatMap((edge) => obstaclesOn(query, { edge, from: 0, to: 1 }, NONE, 0))
    .flatMap(({ cause, effect }) => (effect ? [] : cause));
  const offset = distanceText(place.offsetMeters, query.units);
  const message = `The road nearest to ${name} is barred by ${causeNames(distinct(causes))}, so the point moved to one ${offset} away.`;
  return [...notices, withCauses({ code: 'point_moved', message, [kind]: index }, distinct(causes))];
}
