// Turns the options of each of OSRM's services into a native request.
import { type Annotation, ANNOTATIONS, type RouteShape, type WaypointShape } from '../../engine/osrm/api.js';
import { MAX_ALTERNATIVES, MAX_RADIUS_METERS, type RouteRequest } from '../../engine/queries/requests.js';
import { OsrmFault, type Translated } from './fault.js';
import { numberOf, type OsrmUrl } from './url.js';

type Common = Pick<RouteRequest, 'vehicle' | 'avoid'>;

const EXCLUDED = new Map(
  Object.entries({ toll: 'tolls', motorway: 'motorways', ferry: 'ferries', unpaved: 'unpaved' }),
);
const APPROACHES = new Map(
  Object.entries({ unrestricted: {}, curb: { kerbside: true }, opposite: { kerbside: 'opposite' } }),
);

function listOf<const Values extends readonly string[]>(name: string, text: string, values: Values): Values[number][] {
  const items = [...new Set(text.split(','))];
  if (items.every((item) => values.includes(item))) return items;
  throw new OsrmFault(
    name === 'exclude' ? 'InvalidValue' : 'InvalidQuery',
    `${name}: Give some of: ${values.join(', ')}.`,
  );
}

function readCommon(url: OsrmUrl): [Common, WaypointShape] {
  // Hints only spare OSRM a search, and every road may be snapped to already.
  url.take('hints');
  url.choice('snapping', ['default', 'any']);
  const common: Common = url.profile === 'driving' ? {} : { vehicle: url.profile };
  const exclude = url.take('exclude');
  if (exclude && exclude !== 'none')
    common.avoid = Object.fromEntries(
      listOf('exclude', exclude, [...EXCLUDED.keys()]).map((name) => [EXCLUDED.get(name) as string, true]),
    );
  return [common, { withHints: url.flag('generate_hints', true), withWaypoints: !url.flag('skip_waypoints', false) }];
}

function readStops(url: OsrmUrl): void {
  url.forEachPoint('bearings', 'a bearing and a range, such as 90,20', (item) => {
    const [heading, headingRange, ...more] = item.split(',').map(numberOf);
    const isValid = heading >= 0 && heading <= 360 && headingRange >= 0 && headingRange <= 180 && more.length === 0;
    return isValid ? { heading, headingRange } : undefined;
  });
  url.forEachPoint('radiuses', 'metres, or "unlimited"', (item) => {
    const meters = item === 'unlimited' ? Infinity : numberOf(item);
    return meters >= 0 ? { radiusMeters: Math.min(meters, MAX_RADIUS_METERS) } : undefined;
  });
  url.forEachPoint('approaches', 'curb, opposite or unrestricted', (item) => APPROACHES.get(item));
}

function readRouteShape(url: OsrmUrl, { withHints, withWaypoints }: WaypointShape): RouteShape {
  if (url.points.length < 2) throw new OsrmFault('InvalidOptions', 'Number of coordinates needs to be at least two.');
  const text = url.take('annotations') ?? 'false';
  const annotations: Annotation[] =
    text === 'false' ? [] : text === 'true' ? [...ANNOTATIONS] : listOf('annotations', text, ANNOTATIONS);
  return {
    withHints,
    withWaypoints,
    annotations,
    steps: url.flag('steps', false),
    geometries: url.choice('geometries', ['polyline', 'polyline6', 'geojson']),
    overview: url.choice('overview', ['simplified', 'full', 'false', 'by_legs']),
  };
}

function readLegEnds(url: OsrmUrl): number[] | undefined {
  const ends = url.indexes('waypoints');
  if (
    !ends ||
    (ends.at(-1) === url.points.length - 1 && ends.every((end, at) => (at === 0 ? end === 0 : end > ends[at - 1])))
  )
    return ends;
  throw new OsrmFault(
    'InvalidValue',
    'waypoints: Give indexes in rising order, from the first coordinate to the last.',
  );
}

function readAlternatives(url: OsrmUrl): number | undefined {
  const text = url.take('alternatives') ?? 'false';
  const count = text === 'false' ? 0 : text === 'true' ? 1 : numberOf(text);
  if (!(Number.isInteger(count) && count >= 0))
    throw new OsrmFault('InvalidQuery', 'alternatives: Give true, false or a number.');
  return Math.min(count, MAX_ALTERNATIVES) || undefined;
}

const SERVICES = new Map<string, (url: OsrmUrl, common: Common, waypoints: WaypointShape) => Translated>();

SERVICES.set('route', (url, { vehicle, avoid }, waypoints) => {
  const shape = readRouteShape(url, waypoints);
  shape.legEnds = readLegEnds(url);
  // OSRM's car drives on from a stop unless it is told otherwise.
  const turnAtStops = url.choice('continue_straight', ['default', 'true', 'false']) === 'false';
  return {
    service: 'route',
    shape,
    request: { points: url.points, vehicle, avoid, turnAtStops, alternatives: readAlternatives(url) },
  };
});

SERVICES.set('nearest', (url, { vehicle, avoid }, shape) => {
  if (url.points.length !== 1) throw new OsrmFault('InvalidOptions', 'Only one input coordinate is supported.');
  return {
    service: 'nearest',
    shape,
    avoid,
    request: { point: url.points[0], vehicle, limit: url.positive('number') },
  };
});

SERVICES.set('table', (url, common, waypoints) => {
  const all = [...url.points.keys()];
  const [source = all, target = all] = [url.indexes('sources'), url.indexes('destinations')];
  const [sources, targets] = [source, target].map((indexes) => indexes.map((index) => url.points[index]));
  const shape = {
    ...waypoints,
    annotations: listOf('annotations', url.take('annotations') ?? 'duration', ['duration', 'distance']),
    scaleFactor: url.positive('scale_factor') ?? 1,
    fallbackSpeed: url.positive('fallback_speed'),
    fallbackFromInput: url.choice('fallback_coordinate', ['input', 'snapped']) === 'input',
  };
  return {
    service: 'table',
    shape,
    indexes: { source, target },
    request: { ...common, sources, targets: source === target ? undefined : targets },
  };
});

SERVICES.set('trip', (url, common, waypoints) => {
  const shape = readRouteShape(url, waypoints);
  const isRound = url.flag('roundtrip', true);
  const startsFirst = url.choice('source', ['any', 'first']) === 'first';
  const endsLast = url.choice('destination', ['any', 'last']) === 'last';
  const request = { ...common, points: url.points, roundTrip: isRound && !(startsFirst && endsLast) };
  if (isRound)
    return {
      service: 'trip',
      request,
      shape: endsLast ? { ...shape, returns: startsFirst ? 'afterLast' : 'lastIsLast' } : shape,
    };
  if (!startsFirst && !endsLast)
    throw new OsrmFault('NotImplemented', 'With roundtrip=false, give source=first or destination=last.');
  return {
    service: 'trip',
    shape,
    request: { ...request, free: startsFirst ? (endsLast ? undefined : 'end') : 'start' },
  };
});

SERVICES.set('match', (url, common, waypoints) => {
  const shape = { ...readRouteShape(url, waypoints), legEnds: readLegEnds(url) };
  url.forEachPoint('timestamps', 'seconds since 1970', (item) =>
    numberOf(item) >= 0 ? { time: numberOf(item) } : undefined,
  );
  url.forEachPoint('radiuses', 'metres', (item) =>
    item === 'unlimited' || numberOf(item) === 0 ? {} : numberOf(item) > 0 ? { accuracy: numberOf(item) } : undefined,
  );
  for (const name of ['bearings', 'approaches']) {
    if (/[^;]/.test(url.take(name)?.replaceAll('unrestricted', '') ?? ''))
      throw new OsrmFault('NotImplemented', `match does not take ${name}.`);
  }
  // Every trace is tidied.
  url.flag('tidy', false);
  const gaps = url.choice('gaps', ['split', 'ignore']) === 'split' ? 'split' : 'bridge';
  return { service: 'match', shape, request: { ...common, points: url.points, gaps } };
});

export function translate(url: OsrmUrl): Translated {
  const read = SERVICES.get(url.service);
  if (!read) throw new OsrmFault('InvalidService', `Use one of the services ${[...SERVICES.keys()].join(', ')}.`);
  if (url.service !== 'match') readStops(url);
  const query = read(url, ...readCommon(url));
  url.refuseTheRest();
  return query;
}
