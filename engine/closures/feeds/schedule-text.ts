// Reads a weekly schedule as people type it: "mon-fri 22:00-05:00; sat".
import { quote } from '../../queries/validate.js';
import { WEEKDAYS, type Window } from '../schema.js';
import { invalid } from './records.js';

type Weekday = (typeof WEEKDAYS)[number];

const DAY_NAMES = ['monday', 'tuesday', 'wednesday', 'thursday', 'friday', 'saturday', 'sunday'];
const DAY_GROUPS = new Map([
  ['daily', 'mon-sun'],
  ['everyday', 'mon-sun'],
  ['weekdays', 'mon-fri'],
  ['weekends', 'sat-sun'],
]);
const CLOCK = String.raw`((?:[01]?\d|2[0-3]):[0-5]\d|24:00)(?::00)?`;
const HOURS = new RegExp(`^${CLOCK}-${CLOCK}$`);

function notSchedule(text: string): Error {
  return invalid(`schedule: ${quote(text)} cannot be read. Give days and hours such as "mon-fri 22:00-05:00; sat".`);
}

function readDays(word: string): Weekday[] {
  const ends = (DAY_GROUPS.get(word) ?? word)
    .split('-')
    .map((name) => DAY_NAMES.findIndex((day) => name.length >= 2 && day.startsWith(name)));
  if (ends.length > 2 || ends.includes(-1)) throw notSchedule(word);
  const [first, last = first] = ends;
  return Array.from({ length: ((last - first + 7) % 7) + 1 }, (_, offset) => WEEKDAYS[(first + offset) % 7]);
}

function readHours(word: string): Window {
  const match = HOURS.exec(word);
  if (!match) throw notSchedule(word);
  return { from: match[1].padStart(5, '0'), until: match[2].padStart(5, '0') };
}

function readRule(words: string[]): Window[] {
  const firstHours = words.findIndex((word) => /^\d/.test(word));
  const named = (firstHours < 0 ? words : words.slice(0, firstHours)).flatMap(readDays);
  const hours = (firstHours < 0 ? ['00:00-24:00'] : words.slice(firstHours)).map(readHours);
  const days = WEEKDAYS.filter((day) => named.includes(day));
  return hours.map((window) => (days.length % WEEKDAYS.length === 0 ? window : { days, ...window }));
}

/** Throws `invalid_request`. Days alone mean all day, and hours alone mean every day. */
export function readSchedule(text: string): Window[] {
  const windows = text
    .toLowerCase()
    .replace(/\s+/g, ' ')
    .replace(/ ?[-–—] ?/g, '-')
    .split(';')
    .map((rule) => rule.split(/[ ,]/).filter(Boolean))
    .filter((words) => words.length > 0)
    .flatMap(readRule);
  if (windows.length === 0) throw notSchedule(text);
  return windows;
}
