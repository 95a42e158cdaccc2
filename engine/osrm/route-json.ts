import { courseOf, totalsOf } from '../directions/course.js';
import { stepsByLeg } from '../directions/wording.js';
import { ATTRIBUTION } from '../map/format.js';
import type { RoadMap } from '../map/road-map.js';
import { Line } from '../queries/line.js';
import type { Query } from '../queries/query.js';
import type { Place } from '../queries/snap.js';
import type { Trip } from '../queries/trip.js';
import { logTrip, type Totals } from '../queries/trip-log.js';
import { annotationOf } from './annotations.js';
import type { RouteShape, WaypointShape } from './api.js';
import { geometryJson, positionsJson, simplified } from './geometry.js';
import { stepJson, summaryOf, tenthsJson, totalsJson } from './steps-json.js';

interface Leg extends Totals {
  /** Its last position in the line. */
  end: number;
  /** Its further members. */
  details: string;
}

const NO_STEPS = '"summary":"","steps":[]';
const CREDIT = JSON.stringify(ATTRIBUTION);
const sharedLine = new Line();
const onePosition = new Int32Array(2);

/** The members that every reply starts with. */
export function headJson({ info }: RoadMap): string {
  return `"code":"Ok",${info.dataDate ? `"data_version":"${info.dataDate.replace('.000', '')}",` : ''}"attribution":${CREDIT}`;
}

/** `more` is further members, each after a comma. */
export function waypointJson(
  map: RoadMap,
  { position, road, offsetMeters }: Place,
  shape: WaypointShape,
  more = '',
): string {
  onePosition[0] = position.latE7;
  onePosition[1] = position.lonE7;
  const name = JSON.stringify(map.labelOf(road).name ?? '');
  return `{"name":${name},"location":${positionsJson(onePosition, 0)},"distance":${tenthsJson(Math.round(10 * offsetMeters))}${shape.withHints ? ',"hint":""' : ''}${more}}`;
}

function plainLegs({ costs }: Query, trip: Trip, { overview }: RouteShape): [Leg[], Line] {
  const { legs } = logTrip(costs, trip, overview === 'false' ? undefined : sharedLine);
  return [legs.map(({ meters, milliseconds, end }) => ({ meters, milliseconds, end, details: NO_STEPS })), sharedLine];
}

function detailedLegs(query: Query, trip: Trip, shape: RouteShape): [Leg[], Line] {
  const course = courseOf(query.costs, trip, shape.legEnds && new Set(shape.legEnds));
  const { line } = course;
  const positions = line.view();
  const steps = shape.steps ? stepsByLeg(query, trip, course) : undefined;
  const legs = course.legs.map((leg, index) => {
    let details = NO_STEPS;
    if (steps) {
      const items = steps[index].map((step) => stepJson(query, step, positions, shape));
      details = `"summary":${JSON.stringify(summaryOf(steps[index]))},"steps":[${items.join()}]`;
    }
    if (shape.annotations.length > 0)
      details += `,"annotation":${JSON.stringify(annotationOf(query, leg, line, trip.places[leg.fromStop], shape.annotations))}`;
    const { meters, milliseconds } = totalsOf(leg.parts);
    return { meters, milliseconds, end: leg.end, details };
  });
  return [legs, line];
}

export function routeJson(query: Query, trip: Trip, shape: RouteShape, more = ''): string {
  const { overview, geometries } = shape;
  const isPlain = !shape.steps && shape.annotations.length === 0 && !shape.legEnds;
  const [legs, line] = (isPlain ? plainLegs : detailedLegs)(query, trip, shape);
  const geometryOf = (positions: Int32Array, first = 0, last = positions.length / 2 - 1): string =>
    `,"geometry":${geometryJson(positions, first, last, geometries)}`;
  let whole = '';
  if (overview === 'full') whole = geometryOf(line.view());
  if (overview === 'simplified')
    whole = geometryOf(
      simplified(
        line.view(),
        legs.map(({ end }) => end),
      ),
    );
  const items = legs.map((leg, index) => {
    const own = overview === 'by_legs' ? geometryOf(line.view(), index > 0 ? legs[index - 1].end : 0, leg.end) : '';
    return `{${totalsJson(leg)},${leg.details}${own}}`;
  });
  return `{${totalsJson(totalsOf(legs))},"weight_name":"duration"${more},"legs":[${items.join()}]${whole}}`;
}
