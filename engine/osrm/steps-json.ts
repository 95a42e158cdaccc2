// Replies are put together as text: objects for a route's hundreds of junctions would take longer than finding it.
import type { CostModel } from '../cost/cost-model.js';
import { shared } from '../cost/models.js';
import type { Part } from '../directions/course.js';
import { type Branch, type Crossing, opposite } from '../directions/crossing.js';
import type { Step } from '../directions/steps.js';
import { drivingSideOf, modeOf } from '../directions/wording.js';
import { roadOf } from '../map/ids.js';
import type { Query } from '../queries/query.js';
import type { Totals } from '../queries/trip-log.js';
import { inDurationSteps } from '../units.js';
import type { RouteShape } from './api.js';
import { geometryJson, positionsJson } from './geometry.js';

const CLASSES = { tolls: '"toll"', motorways: '"motorway"', ferries: '"ferry"', unpaved: '"unpaved"' };

/** Formatting a whole number is several times quicker than formatting a fraction. */
export const tenthsJson = (tenths: number): string => `${(tenths / 10) | 0}.${tenths % 10}`;

export function totalsJson({ meters, milliseconds }: Totals): string {
  const seconds = tenthsJson(inDurationSteps(milliseconds));
  return `"distance":${tenthsJson(Math.round(10 * meters))},"duration":${seconds},"weight":${seconds}`;
}

const textJson = (name: string, text: string | undefined): string => (text ? `,"${name}":${JSON.stringify(text)}` : '');

function classesJson({ map, costs }: Query, { edge }: Part): string {
  const kinds = costs.base.kindsOf(edge);
  const { tunnel } = map.graph.factsOf(roadOf(edge));
  const isLocal = costs.base.isLocal(edge);
  if (kinds.length === 0 && !tunnel && !isLocal) return '';
  const classes = [
    ...kinds.map((kind) => CLASSES[kind]),
    ...(tunnel ? ['"tunnel"'] : []),
    ...(isLocal ? ['"restricted"'] : []),
  ];
  return `,"classes":[${classes.join()}]`;
}

function branchesJson({ back, taken, others }: Crossing, costs: CostModel): string {
  const branches: Branch[] = back === taken ? [back] : [back, taken];
  for (const other of others) branches.push(other);
  // There are seldom more than four, for which `sort` is slow.
  for (let next = 1; next < branches.length; next++) {
    const branch = branches[next];
    let at = next;
    for (; at > 0 && branches[at - 1].bearing > branch.bearing; at--) branches[at] = branches[at - 1];
    branches[at] = branch;
  }
  let [bearings, entry] = ['', ''];
  for (const branch of branches) {
    const comma = bearings ? ',' : '';
    bearings += `${comma}${branch.bearing}`;
    entry += branch === taken || (branch.mayEnter && costs.isOpen(branch.edge)) ? `${comma}true` : `${comma}false`;
  }
  return `"bearings":[${bearings}],"entry":[${entry}],"in":${branches.indexOf(back)},"out":${branches.indexOf(taken)}`;
}

function crossingJson(query: Query, crossing: Crossing, part: Part, positions: Int32Array): string {
  const model = shared(query.costs.base).name;
  if (crossing.written?.model !== model) {
    const members = [
      `{"location":${positionsJson(positions, part.start)}`,
      branchesJson(crossing, query.costs.base) + classesJson(query, part) + '}',
    ];
    // Joining makes one flat string, which is quick to copy.
    crossing.written = { model, json: members.join() };
  }
  return crossing.written.json;
}

/** The maneuver's own, and then each junction up to the next. */
function intersectionsJson(
  query: Query,
  { maneuver, parts, crossings }: Step,
  positions: Int32Array,
  location: string,
): string {
  if (maneuver.type === 'arrive')
    return `{"location":${location},"bearings":[${opposite(maneuver.bearingBefore)}],"entry":[true],"in":0}`;
  let json = crossings[0]
    ? crossingJson(query, crossings[0], parts[0], positions)
    : `{"location":${location},"bearings":[${maneuver.bearingAfter}],"entry":[true],"out":0${parts.length > 0 ? classesJson(query, parts[0]) : ''}}`;
  for (let at = 1; at < parts.length; at++) {
    const crossing = crossings[at];
    if (crossing?.others.length) json += `,${crossingJson(query, crossing, parts[at], positions)}`;
  }
  return json;
}

export function stepJson(query: Query, step: Step, positions: Int32Array, { geometries }: RouteShape): string {
  const { type, modifier, exit, bearingBefore, bearingAfter } = step.maneuver;
  const location = positionsJson(positions, step.start);
  const turn = `"type":"${type}"${modifier ? `,"modifier":"${modifier}"` : ''}${exit ? `,"exit":${exit}` : ''}`;
  const signs =
    textJson('ref', step.label.ref) +
    textJson('destinations', step.destinations) +
    textJson('exits', step.exits) +
    textJson('rotary_name', step.rotary?.name);
  return (
    `{"name":${JSON.stringify(step.label.name ?? '')}${signs},"mode":"${modeOf(step)}","driving_side":"${drivingSideOf(step)}",${totalsJson(step)}` +
    `,"maneuver":{${turn},"location":${location},"bearing_before":${bearingBefore},"bearing_after":${bearingAfter}}` +
    `,"geometry":${geometryJson(positions, step.start, step.end, geometries)}` +
    `,"intersections":[${intersectionsJson(query, step, positions, location)}]}`
  );
}

/** The two roads that most of a leg is on, in the order driven. */
export function summaryOf(steps: Step[]): string {
  const metersByName = new Map<string, number>();
  for (const { label, meters } of steps) {
    const name = label.name ?? label.ref;
    if (name) metersByName.set(name, (metersByName.get(name) ?? 0) + meters);
  }
  const longest = [...metersByName].sort((a, b) => b[1] - a[1]).slice(0, 2);
  return [...metersByName.keys()].filter((name) => longest.some(([other]) => other === name)).join(', ');
}
