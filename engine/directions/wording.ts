// Steps and totals as the native API gives them.
import { E7 } from '../geo.js';
import type { Query } from '../queries/query.js';
import type { RouteStep, Texts } from '../queries/responses.js';
import type { Trip } from '../queries/trip.js';
import type { Totals } from '../queries/trip-log.js';
import { distanceText, durationText, inSeconds, inUnits, METERS_PER_MILE, type Units } from '../units.js';
import { type Course, courseOf } from './course.js';
import type { Language } from './language.js';
import { type LegEnd, type Step, stepsOf } from './steps.js';

/** Where road signs give short distances in yards. */
const YARD_COUNTRIES = ['GB', 'IM', 'GG', 'JE'];
const SHORT_UNITS = {
  meter: { meters: 1, below: 975 },
  foot: { meters: 0.3048, below: 975 },
  yard: { meters: 0.9144, below: 425 },
};

/** Rounded as a person would say it. */
export function spokenDistance(meters: number, units: Units, language: Language, country: string): string {
  const hasYards = YARD_COUNTRIES.includes(language.locale?.region ?? country);
  const unit = units === 'km' ? 'meter' : hasYards ? 'yard' : 'foot';
  const short = meters / SHORT_UNITS[unit].meters;
  if (short < SHORT_UNITS[unit].below) {
    const step = short < 10 ? 1 : short < 300 ? 10 : 50;
    return language.amount(Math.round(short / step) * step, unit);
  }
  const long = meters / (units === 'km' ? 1000 : METERS_PER_MILE);
  return language.amount(long, units === 'km' ? 'kilometer' : 'mile', long < 99.95 ? 1 : 0);
}

function spokenDuration(seconds: number, language: Language): string {
  if (language.code === 'en') return durationText(seconds);
  if (seconds < 59.5) return language.amount(seconds, 'second');
  const minutes = Math.round(seconds / 60);
  const amounts = Object.entries({ hour: Math.floor(minutes / 60), minute: minutes % 60 });
  return amounts.flatMap(([unit, value]) => (value > 0 ? language.amount(value, unit) : [])).join(' ');
}

export function textsOf({ meters, milliseconds }: Totals, { units, language }: Query, country: string): Texts {
  return {
    distance: spokenDistance(meters, units, language, country),
    duration: spokenDuration(inSeconds(milliseconds), language),
  };
}

/** A route that names no language, or plain English, does not wait for the locale's data to load. */
export function routeTexts(totals: Totals, query: Query, { places }: Trip): Texts {
  const { language, units, map } = query;
  if (language.code === 'en' && !language.locale?.region)
    return { distance: distanceText(totals.meters, units), duration: durationText(inSeconds(totals.milliseconds)) };
  return textsOf(totals, query, map.graph.factsOf(places[0].road).country);
}

export const modeOf = ({ facts }: Step): RouteStep['mode'] => (facts.class === 'ferry' ? 'ferry' : 'driving');
export const drivingSideOf = ({ facts }: Step): RouteStep['drivingSide'] => (facts.drivesOnLeft ? 'left' : 'right');

export function stepsByLeg({ map }: Query, { places, points }: Trip, { legs }: Course): Step[][] {
  const endAt = (stop: number): LegEnd => ({ place: places[stop], point: points?.[stop] });
  return legs.map((leg) => stepsOf(map, leg, [endAt(leg.fromStop), endAt(leg.toStop)]));
}

export function describeSteps(query: Query, trip: Trip): RouteStep[][] {
  const { language, units } = query;
  const course = courseOf(query.costs, trip);
  const legs = stepsByLeg(query, trip, course);
  return legs.map((steps, legIndex) =>
    steps.map((step) => {
      const { type, modifier, exit, bearingBefore, bearingAfter } = step.maneuver;
      const { label, rotary, destinations, exits, facts } = step;
      const road = { name: language.nameOf(label), ref: label.ref, destinations, exits, mode: modeOf(step) };
      const forLibrary = {
        ...road,
        // Leaving a ferry is a change of mode, and arriving on one is not.
        mode: type === 'arrive' ? 'driving' : road.mode,
        maneuver: { type, modifier, exit, bearing_after: bearingAfter },
        rotary_name: rotary && language.nameOf(rotary),
        driving_side: drivingSideOf(step),
      };
      const { latE7, lonE7 } = course.line.positionAt(step.start);
      return {
        instruction: language.instruction(forLibrary, { legIndex, legCount: legs.length, classes: [facts.class] }),
        maneuver: { type, modifier, exit, lat: latE7 / E7, lon: lonE7 / E7, bearingBefore, bearingAfter },
        ...road,
        drivingSide: forLibrary.driving_side,
        distance: inUnits(step.meters, units),
        duration: inSeconds(step.milliseconds),
        text: textsOf(step, query, facts.country),
        geometryRange: [step.start, step.end],
      };
    }),
  );
}
