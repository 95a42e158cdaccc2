// Reads Waze's Closure and Incident Feed Specification. Its XML and JSON forms have the same names.
import { quote } from '../../queries/validate.js';
import type { Window } from '../schema.js';
import { optionalDate } from './date-text.js';
import type { FeedRecord } from './feed.js';
import { lineThrough, positionsFromLatLon } from './places.js';
import { invalid, type Outcome, readRecords } from './records.js';
import { readSchedule } from './schedule-text.js';
import { badValue, objectOf, reasonOf, textOf } from './values.js';
import { childOf, childrenOf, childText, type Element, MOST_DEPTH, textIn } from './xml.js';

const OTHER_TYPES = ['ACCIDENT', 'HAZARD', 'POLICE', 'CHIT_CHAT', 'JAM', 'CONSTRUCTION'];

/** A list becomes repeated elements, as in the XML form. */
function elementsOf(name: string, value: unknown, depth = 0): Element[] {
  if (depth > MOST_DEPTH) throw invalid('The JSON is nested too deeply to be a CIFS feed. Check the file.');
  if (Array.isArray(value)) return value.flatMap((item) => elementsOf(name, item, depth + 1));
  const children = Object.entries(objectOf(value)).flatMap(([key, member]) => elementsOf(key, member, depth + 1));
  return [{ name, attributes: {}, children, text: textOf(value) ?? '' }];
}

function scheduleOf(incident: Element): Window[] | undefined {
  const schedules = childrenOf(incident, 'schedule');
  const days = schedules.flatMap(({ children }) => children);
  if (schedules.some(({ text }) => text) || days.some(({ children }) => children.length > 0)) {
    throw invalid('The schedule cannot be read. Give each day its hours, such as monday 09:00-17:00.');
  }
  const rules = days.filter(({ text }) => text).map(({ name, text }) => `${name} ${text}`);
  return rules.length > 0 ? readSchedule(rules.join(';')) : undefined;
}

function hasOpenLane(incident: Element): boolean {
  return childrenOf(incident, 'lanes')
    .flatMap((lanes) => [lanes, ...childrenOf(lanes, 'lane')])
    .some(
      (lane) =>
        /^open$/i.test(childText(lane, 'status') ?? '') &&
        !/shoulder|bike|sidewalk|parking|median/i.test(childText(lane, 'type') ?? ''),
    );
}

function readIncident(incident: Element): Outcome {
  const type = childText(incident, 'type')?.toUpperCase() ?? '';
  if (OTHER_TYPES.includes(type)) {
    return `It is ${quote(childText(incident, 'subtype') ?? type)}, and only ROAD_CLOSED shuts a road.`;
  }
  if (type !== 'ROAD_CLOSED') throw badValue('type', type, `Give ROAD_CLOSED or one of: ${OTHER_TYPES.join(', ')}.`);
  if (hasOpenLane(incident)) return 'It leaves a lane open, and a lane closure does not shut the road.';
  const direction = textIn(incident, 'direction')?.toUpperCase() ?? 'ONE_DIRECTION';
  if (direction !== 'ONE_DIRECTION' && direction !== 'BOTH_DIRECTIONS') {
    throw badValue('direction', direction, 'Give ONE_DIRECTION or BOTH_DIRECTIONS.');
  }
  const positions = positionsFromLatLon(
    'polyline',
    childrenOf(childOf(incident, 'location') ?? incident, 'polyline')
      .map(({ text }) => text)
      .join(' '),
  );
  return {
    ...lineThrough(positions, direction === 'ONE_DIRECTION' ? 'forward' : 'both'),
    from: optionalDate('starttime', childText(incident, 'starttime')),
    until: optionalDate('endtime', childText(incident, 'endtime')),
    schedule: scheduleOf(incident),
    reason: reasonOf(childText(incident, 'description')),
  };
}

export function readCifs(incidents: Element[]): FeedRecord[] {
  return readRecords(incidents, (incident, number) => ({
    id: textOf(incident.attributes.id) ?? childText(incident, 'id'),
    where: `incident ${number}`,
    read: () => [readIncident(incident)],
  }));
}

/** Each item is an incident, or wraps one as `{"incident": …}`. */
export function readCifsJson(incidents: unknown[]): FeedRecord[] {
  return readCifs(incidents.flatMap((item) => elementsOf('incident', objectOf(item).incident ?? item)));
}
