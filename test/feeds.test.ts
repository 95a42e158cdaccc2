import { describe, expect, it } from 'vitest';
import { readFeed } from '../engine/closures/feeds/read-feed.js';
import { readSchedule } from '../engine/closures/feeds/schedule-text.js';
import { closureRequest } from '../engine/closures/schema.js';

/** Each record's closure, checked against the schema, or its reason. */
function outcomes(content: string | object): unknown[] {
  return readFeed(typeof content === 'string' ? content : JSON.stringify(content)).records.map((record) => {
    if (!('closure' in record)) return `${record.isUnreadable ? 'unreadable' : 'skipped'}: ${record.skipped}`;
    closureRequest.parse(record.closure);
    return record.closure;
  });
}
const skipped = (words: string) => expect.stringMatching(new RegExp(`^skipped: .*${words}`));
const unreadable = (words: string) => expect.stringMatching(new RegExp(`^unreadable: .*${words}`));

const coordinates = [
  [24.9, 60.1],
  [24.9, 60.2],
];
const geometry = { type: 'LineString', coordinates };
const forward = { geometry, direction: 'forward' };
const feature = (properties: object | null, shape: object | null = geometry) => ({
  type: 'Feature',
  properties,
  geometry: shape,
});
const collection = (...features: unknown[]) => ({ type: 'FeatureCollection', features });

describe('a whole file', () => {
  it.each([
    [' \n', 'empty'],
    [new Uint8Array([0x77, 0x61, 0x79, 0x0a, 0xe4]), 'not UTF-8'],
    ['{"type": "FeatureCollection", "features": [', 'JSON is malformed'],
    ['<incidents><incident id="1">', 'XML is malformed'],
    ['<!DOCTYPE html><html><body>502<br></body></html>', 'HTML page'],
    ['{"error": "quota"}', 'not a known feed'],
    ['<rss/>', 'not a known feed'],
    ['<payload xsi:type="roa:MeasuredDataPublication"/>', 'Give a SituationPublication'],
    ['street,lat\nMain,60', 'no place column'],
    ['way,reason\n1,"cut', 'Row 2 .* quote'],
    [JSON.stringify({ ...collection(), crs: { properties: { name: 'EPSG:3067' } } }), 'WGS 84'],
    [JSON.stringify({ ...collection(), road_event_feed_info: { version: '3.1' } }), 'version 4'],
  ])('is refused: %s', (content, cause) => {
    expect(() => readFeed(content)).toThrow(
      expect.objectContaining({ code: 'invalid_request', message: expect.stringMatching(cause) }),
    );
  });

  it('is refused with over 100,000 records', () => {
    expect(() => readFeed(`way\n${'1\n'.repeat(100_001)}`)).toThrow(expect.objectContaining({ code: 'too_large' }));
  });

  it.each([
    ['way\n', 'csv'],
    ['<incidents/>', 'cifs'],
    ['{"incidents": []}', 'cifs'],
    ['<payload xsi:type="sit:SituationPublication"/>', 'datex'],
    [JSON.stringify(collection()), 'geojson'],
    [JSON.stringify({ ...collection(), feed_info: { version: '4.2' } }), 'wzdx'],
  ])('may have no records: %s', (content, format) => {
    expect(readFeed(content)).toEqual({ format, records: [] });
  });
});

describe('schedule text', () => {
  it('reads ranges, lists and whole days', () => {
    expect(readSchedule('Fri - Mon 22:00–5:00; wed; 09:00-10:00, 12:00-13:00')).toEqual([
      { days: ['mon', 'fri', 'sat', 'sun'], from: '22:00', until: '05:00' },
      { days: ['wed'], from: '00:00', until: '24:00' },
      { from: '09:00', until: '10:00' },
      { from: '12:00', until: '13:00' },
    ]);
  });

  it.each(['', 'nights', 'mon 25:00-26:00', 'mon 08:00', 'mon 08:00-09:00, tue'])('refuses %j', (text) => {
    expect(() => readSchedule(text)).toThrow(expect.objectContaining({ code: 'invalid_request' }));
  });
});

describe('GeoJSON', () => {
  it('matches names loosely, and ignores empty and unrelated properties', () => {
    const properties = {
      Speed_KMH: '30',
      'max height': '12 ft',
      until: null,
      from: '',
      season: 'winter',
      day: 3,
      vehicles: ['Truck'],
    };
    expect(outcomes(feature(properties))).toEqual([
      { geometry, speedKmh: 30, maxHeight: expect.closeTo(3.6576), vehicles: ['truck'] },
    ]);
  });

  it('reads each bad feature on its own', () => {
    const features = [
      feature({ speedKhm: 30 }),
      feature({ maxLength: 9 }),
      null,
      feature(null, null),
      feature({ way: 7 }, null),
    ];
    expect(outcomes(collection(...features))).toEqual([
      unreadable('Did you mean "speedKmh"'),
      unreadable('not a limit'),
      unreadable('not a GeoJSON Feature'),
      unreadable('no place'),
      { way: 7 },
    ]);
  });

  it('gives each point of a MultiPoint an id', () => {
    expect(readFeed(JSON.stringify(feature({ id: 'a' }, { type: 'MultiPoint', coordinates }))).records).toEqual([
      { id: 'a', where: 'feature 1', closure: { point: { lat: 60.1, lon: 24.9 } } },
      { id: 'a#2', where: 'feature 1', closure: { point: { lat: 60.2, lon: 24.9 } } },
    ]);
  });
});

describe('CSV', () => {
  it("reads a spreadsheet's export", () => {
    const text =
      '\uFEFFClosures, March\r\n\r\nID; Latitude ;LNG;Start;End;Local access;Max weight (kg);Reason\r\n;;;\r\na;60,1;24,9;1.3.2027 7:30;2027-03-02;Yes;7500;"Pipe;\r\nburst"\r\n';
    const closure = {
      point: { lat: 60.1, lon: 24.9 },
      from: '2027-03-01T07:30',
      until: '2027-03-02',
      localAccess: true,
      maxWeight: 7.5,
      reason: 'Pipe; burst',
    };
    expect(readFeed(new TextEncoder().encode(text)).records).toEqual([{ id: 'a', where: 'row 5', closure }]);
  });

  it('takes the order of day and month only from evidence', () => {
    expect(outcomes('way,from\n1,01/02/2027')).toEqual([unreadable('day or the month first')]);
    expect(outcomes('way,from,until\n1,01/02/2027,13/02/2027')).toEqual([
      { way: 1, from: '2027-02-01', until: '2027-02-13' },
    ]);
    expect(outcomes('way,from,until\n1,1/2/2027 12:30 AM,2/13/2027')).toEqual([
      { way: 1, from: '2027-01-02T00:30', until: '2027-02-13' },
    ]);
    expect(outcomes('way,from,until\n1,1/2/2027,\n2,13/2/2027,2/14/2027')[0]).toEqual(
      unreadable('day or the month first'),
    );
  });

  it('reads WKT', () => {
    expect(outcomes('WKT\n"LINESTRING Z (24.9 60.1 5, 24.9 60.2 5)"\nPOINT(24.9 60.1)\nCIRCLE(1)')).toEqual([
      { geometry },
      { point: { lat: 60.1, lon: 24.9 } },
      unreadable('geometry'),
    ]);
  });

  it('does not guess at damaged rows', () => {
    expect(outcomes('way,from,speed\n1.23457E+08,,\n1,2027-02-30,\n1,,slow\n1,,3,5\n1,2027-03-01')).toEqual([
      unreadable('all its digits'),
      unreadable('no such time'),
      unreadable('speedKmh'),
      unreadable('more cells'),
      unreadable('ends in the middle'),
    ]);
  });
});

describe('CIFS', () => {
  const polyline = '60.1 24.9 60.2 24.9';

  it('reads XML', () => {
    const text = `<incidents><incident id="a"><type>ROAD_CLOSED</type><polyline>${polyline}</polyline>
      <direction>BOTH_DIRECTIONS</direction><endtime>2027-03-01T07:00:00+02:00</endtime>
      <description><![CDATA[Fair & market]]></description><schedule><tuesday>12:00-14:00</tuesday></schedule></incident></incidents>`;
    const schedule = [{ days: ['tue'], from: '12:00', until: '14:00' }];
    expect(outcomes(text)).toEqual([
      { geometry, direction: 'both', until: '2027-03-01T07:00:00+02:00', reason: 'Fair & market', schedule },
    ]);
  });

  it('reads JSON, and shuts only for ROAD_CLOSED', () => {
    const incidents = [
      { incident: { type: 'ROAD_CLOSED', polyline, direction: 'ONE_DIRECTION' } },
      { type: 'HAZARD', polyline, lane_impact: { total_closed_lanes: 1 } },
      { type: 'ROAD_CLOSED', polyline, lanes: [{ status: 'CLOSED' }, { status: 'OPEN' }] },
      { type: 'ROAD_CLOSED', polyline: '60.1 24.9 60.2' },
      { polyline },
    ];
    expect(outcomes({ incidents })).toEqual([
      forward,
      skipped('HAZARD'),
      skipped('lane open'),
      unreadable('3 numbers'),
      unreadable('type is missing'),
    ]);
  });
});

describe('WZDx', () => {
  const event = (properties: object, shape = geometry) =>
    outcomes(
      feature(
        {
          core_details: { event_type: 'work-zone', direction: 'northbound' },
          vehicle_impact: 'some-lanes-closed',
          ...properties,
        },
        shape,
      ),
    );
  const lane = (status: string, feet?: number) => ({
    type: 'general',
    status,
    restrictions: feet ? [{ type: 'reduced-width', value: feet, unit: 'feet' }] : [],
  });

  it('shuts one direction only when all lanes are closed', () => {
    expect(
      event({ vehicle_impact: 'all-lanes-closed', reduced_speed_limit_kph: 40 }, { type: 'MultiPoint', coordinates }),
    ).toEqual([forward]);
    expect(event({})).toEqual([skipped('does not shut')]);
    expect(event({ core_details: { event_type: 'detour' } })).toEqual([skipped('detour')]);
    expect(event({ vehicle_impact: 'all-lanes-closed', event_status: 'cancelled' })).toEqual([skipped('cancelled')]);
  });

  it('keeps local access on a closed road', () => {
    expect(event({ vehicle_impact: 'all-lanes-closed', restrictions: [{ type: 'local-access-only' }] })).toEqual([
      { ...forward, localAccess: true },
    ]);
  });

  it('takes the limit of the widest open lane', () => {
    expect(event({ lanes: [lane('open', 9), lane('shift-left', 10), lane('closed')] })).toEqual([
      { ...forward, maxWidth: 3.048 },
    ]);
    expect(event({ lanes: [lane('open', 9), lane('open')] })).toEqual([skipped('no limit')]);
  });

  it('converts units, and keeps a truck ban apart from limits on all traffic', () => {
    const restrictions = [
      { type: 'no-trucks' },
      { type: 'gross-weight-limit', value: 10, unit: 'tons' },
      { type: 'reduced-height', value: 150, unit: 'inches' },
      { type: 'reduced-width' },
    ];
    expect(event({ restrictions, reduced_speed_limit_kph: 40 })).toEqual([
      { ...forward, speedKmh: 40, maxWeight: expect.closeTo(9.072), maxHeight: expect.closeTo(3.81) },
      { ...forward, vehicles: ['truck'] },
      skipped('reduced-width with no value'),
    ]);
  });
});

describe('DATEX II', () => {
  const tag = (name: string, ...content: (string | number)[]) => `<d:${name}>${content.join('')}</d:${name}>`;
  const line = tag('gmlLineString', tag('posList', '60.1 24.9 60.2 24.9'));
  const latLon = tag('latitude', 60.1) + tag('longitude', 24.9);
  const point = tag('pointByCoordinates', tag('bearing', 90), tag('pointCoordinates', latLon));
  const at = (...parts: string[]) => tag('locationReference', ...parts);
  const on = (...parts: string[]) => tag('supplementaryPositionalDescription', tag('carriageway', ...parts));
  const measure = (type: string) => tag('roadOrCarriagewayOrLaneManagementType', type);
  const closed = measure('carriagewayClosures');
  const record = (...parts: string[]) =>
    outcomes(`<d:payload xmlns:d="urn:d">${tag('situation', tag('situationRecord', ...parts))}</d:payload>`);
  const validity = (...parts: string[]) => tag('validity', tag('validityTimeSpecification', ...parts));
  const day = (number: number) => `2027-03-0${number}T00:00:00Z`;

  it('reads directions', () => {
    expect(record(closed, at(line))).toEqual([forward]);
    expect(record(measure('roadClosed'), at(line))).toEqual([{ geometry, direction: 'both' }]);
    expect(record(measure('roadClosed'), at(line, tag('alertCDirectionCoded', 'negative')))).toEqual([forward]);
    expect(record(closed, at(line), tag('applicableForTrafficDirection', 'southBound'))).toEqual([
      { geometry, direction: 'backward' },
    ]);
    expect(record(closed, at(point))).toEqual([{ point: { lat: 60.1, lon: 24.9 }, heading: 90 }]);
  });

  it('reads a version 2 group', () => {
    const members = [tag('linearExtension', line), point].map((member) => tag('locationContainedInGroup', member));
    expect(record(closed, tag('groupOfLocations', ...members))).toEqual([
      forward,
      { point: { lat: 60.1, lon: 24.9 }, heading: 90 },
    ]);
  });

  it('leaves the main road open', () => {
    expect(record(measure('laneClosures'), at(line))).toEqual([skipped('lane closure')]);
    expect(record(closed, at(line, on(tag('lane', tag('laneUsage', 'leftLane')))))).toEqual([skipped('some lanes')]);
    expect(record(closed, at(point, on(tag('carriageway', 'exitSlipRoad'))))).toEqual([skipped('slip road')]);
    expect(record(closed, at(tag('locationForDisplay', latLon)), tag('alternativeRoute', line))).toEqual([
      skipped('no coordinates'),
    ]);
    expect(record(closed, at(line), tag('validity', tag('validityStatus', 'suspended')))).toEqual([
      skipped('suspended'),
    ]);
  });

  it('reads restrictions', () => {
    const only = (...parts: string[]) => record(closed, at(line), tag('forVehiclesWithCharacteristicsOf', ...parts));
    const over = tag('comparisonOperator', 'greaterThan');
    expect(only(tag('heightCharacteristic', over, tag('vehicleHeight', 4.5)))).toEqual([
      { ...forward, maxHeight: 4.5 },
    ]);
    expect(only(tag('vehicleType', 'lorry'))).toEqual([{ ...forward, vehicles: ['truck'] }]);
    expect(only(tag('vehicleType', 'bus'))).toEqual([skipped('bus')]);
    expect(only(tag('lengthCharacteristic', over, tag('vehicleLength', 12)))).toEqual([
      skipped('lengthCharacteristic'),
    ]);
    expect(record(at(line), tag('temporarySpeedLimit', '70.0'))).toEqual([{ ...forward, speedKmh: 70 }]);
    expect(record(at(line), tag('impact', tag('residualRoadWidth', 2.5)))).toEqual([{ ...forward, maxWidth: 2.5 }]);
    expect(record(closed, at(line), tag('applicableForTrafficType', 'throughTraffic'))).toEqual([
      { ...forward, localAccess: true },
    ]);
  });

  it('reads periods, less their exceptions', () => {
    const nights = tag(
      'recurringTimePeriodOfDay',
      tag('startTimeOfPeriod', '22:00:00'),
      tag('endTimeOfPeriod', '05:00:00'),
    );
    const times = validity(
      tag('overallStartTime', day(1)),
      tag('overallEndTime', day(9)),
      tag(
        'validPeriod',
        tag('startOfPeriod', day(2)),
        nights,
        tag('recurringDayWeekMonthPeriod', tag('applicableDay', 'friday')),
      ),
      tag('exceptionPeriod', tag('startOfPeriod', day(4)), tag('endOfPeriod', day(5))),
    );
    const schedule = [{ days: ['fri'], from: '22:00', until: '05:00' }];
    expect(record(closed, at(line), times)).toEqual([
      { ...forward, from: day(2), until: day(4), schedule },
      { ...forward, from: day(5), until: day(9), schedule },
    ]);
    const monthly = validity(tag('validPeriod', tag('recurringDayWeekMonthPeriod', tag('applicableMonth', 'may'))));
    expect(record(closed, at(line), monthly)).toEqual([unreadable('Only weekly')]);
  });
});
