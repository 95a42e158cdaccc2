// Reads the road events of a Work Zone Data Exchange feed, version 4.
import { quote } from '../../queries/validate.js';
import { optionalDate } from './date-text.js';
import type { FeedRecord } from './feed.js';
import { checkedFeature } from './geojson.js';
import { lineThrough, type Place } from './places.js';
import { invalid, type Outcome, readRecords, withoutAbsent } from './records.js';
import {
  badValue,
  isAbsent,
  isObject,
  type JsonObject,
  listOf,
  numberOf,
  objectOf,
  reasonOf,
  textOf,
} from './values.js';
import { drivableLanes, restrictionsOf } from './wzdx-restrictions.js';

const IMPACT =
  /^(all-lanes-closed|(some-lanes-closed|all-lanes-open)(-.+)?|alternating-one-way|flagging|temporary-traffic-signal|unknown)$/;

const feedInfoOf = (document: JsonObject): unknown => document.feed_info ?? document.road_event_feed_info;

/** One road event is enough: read as plain GeoJSON, its lane closure would shut the road. */
export function isWzdx(document: JsonObject, features: unknown[]): boolean {
  const isRoadEvent = (event: JsonObject): boolean => 'core_details' in event || 'vehicle_impact' in event;
  return (
    isObject(feedInfoOf(document)) || features.some((feature) => isRoadEvent(objectOf(objectOf(feature).properties)))
  );
}

/** An event is for one direction of travel, which its positions follow. */
function placeOf(geometry: unknown, direction: unknown): Place {
  const { type, coordinates } = objectOf(geometry);
  if (type !== 'LineString' && type !== 'MultiPoint')
    throw badValue('The geometry', type, 'Give a LineString or a MultiPoint.');
  return lineThrough(listOf(coordinates), direction === 'unknown' ? 'both' : 'forward');
}

function effectsOf(event: JsonObject): Outcome[] {
  const impact = textOf(event.vehicle_impact) ?? 'unknown';
  if (!IMPACT.test(impact)) throw badValue('vehicle_impact', impact, 'Give a WZDx value such as all-lanes-closed.');
  const lanes = drivableLanes(event);
  const areLanesClosed =
    lanes.some(({ type }) => type === 'general') && lanes.every(({ status }) => status === 'closed');
  const { limits, isLocalOnly, barsTrucks, unapplied } = restrictionsOf(event);
  // A closed road that admits local traffic is not shut.
  if (!isLocalOnly && (impact === 'all-lanes-closed' || (impact === 'unknown' && areLanesClosed))) return [{}];
  const speed = event.reduced_speed_limit_kph;
  // Publishers write 0 where they mean no reduced limit.
  const speedKmh = isAbsent(speed) ? undefined : numberOf('reduced_speed_limit_kph', speed) || undefined;
  const terms = withoutAbsent({ speedKmh, ...limits, localAccess: isLocalOnly || undefined });
  const effects: Outcome[] = Object.keys(terms).length > 0 ? [terms] : [];
  if (barsTrucks) effects.push({ vehicles: ['truck'] });
  if (unapplied.length > 0)
    effects.push(`A closure cannot express the restriction ${unapplied.map(quote).join(', ')}.`);
  return effects.length > 0
    ? effects
    : [`Its vehicle_impact is ${impact}, which does not shut the road, and it sets no limit.`];
}

function readEvent({ properties, geometry }: JsonObject): Outcome[] {
  const event = objectOf(properties);
  const { event_type: type, device_type: device, direction, description, name } = objectOf(event.core_details);
  if (type === 'detour') return ['It is a detour, which closes nothing.'];
  if (device !== undefined) return ['It is a field device, which closes nothing.'];
  if (type !== 'work-zone' && type !== 'restriction') {
    throw badValue('core_details.event_type', type, 'Give work-zone, restriction or detour.');
  }
  const status = event.event_status;
  if (status === 'cancelled' || status === 'completed') return [`It is ${status}.`];
  return effectsOf(event).map((effect) =>
    typeof effect === 'string'
      ? effect
      : {
          ...placeOf(geometry, direction),
          from: optionalDate('start_date', event.start_date),
          until: optionalDate('end_date', event.end_date),
          reason: reasonOf(description) ?? reasonOf(name),
          ...effect,
        },
  );
}

export function readWzdx(document: JsonObject, features: unknown[]): FeedRecord[] {
  const version = textOf(objectOf(feedInfoOf(document)).version) ?? '4';
  if (!/^v?4(\.|$)/.test(version))
    throw invalid(`The feed is WZDx version ${quote(version)}. Use the publisher's version 4 feed.`);
  return readRecords(features, (feature, number) => ({
    id: textOf(objectOf(feature).id),
    where: `feature ${number}`,
    read: () => readEvent(checkedFeature(feature)),
  }));
}
