// Reads the part of the opening_hours syntax that road signs use: dates, weekdays, holidays and times.
import type { Period } from '../../engine/map/facts.js';
import { MINUTES_PER_DAY } from '../../engine/time.js';

const WEEKDAYS = ['mo', 'tu', 'we', 'th', 'fr', 'sa', 'su'];
const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];

const WEEKDAY = `(${WEEKDAYS.join('|')})(?![a-z])`;
const DAY = String.raw`\d\d?(?![\d:])`;
const DATE = String.raw`(?:(\d{4}) )?(${MONTHS.join('|')})(?: (${DAY}))?`;
const TIME = String.raw`(\d\d?):(\d\d)(?::00)?`;

const DATES = new RegExp(`^${DATE}(?: ?- ?(?:${DATE}|(${DAY})))?:?`);
const DAYS = new RegExp(`^${WEEKDAY}(?: ?- ?${WEEKDAY})?`);
const TIMES = new RegExp(`^${TIME} ?- ?${TIME}`);
const DAY_BEFORE_MONTH = new RegExp(String.raw`(?<![\d:])(\d\d?) (${MONTHS.join('|')})\b(?! ${DAY})`, 'g');
const HOLIDAYS = /^(ph|sh)\b/;
const OFF = /^(?:off|closed)\b/;

type Groups = (string | undefined)[];

function readDates([, year, month, day, endYear, endMonth, endDay, onlyEndDay]: Groups): [number, number] {
  const date = (inYear: string | undefined, inMonth: string | undefined, onDay: string): number =>
    Number(inYear ?? 0) * 10_000 + (MONTHS.indexOf(inMonth ?? '') + 1) * 100 + Number(onDay);
  const from = date(year ?? endYear, month, day ?? '1');
  const until = date(endYear ?? year, endMonth ?? month, endDay ?? onlyEndDay ?? (endMonth ? undefined : day) ?? '31');
  const runsIntoNextYear = year && !endYear && until < from;
  return [from, runsIntoNextYear ? until + 10_000 : until];
}

function readWeekdays([, from, until]: Groups): number[] {
  const first = WEEKDAYS.indexOf(from ?? '');
  const count = ((WEEKDAYS.indexOf(until ?? from ?? '') - first + 7) % 7) + 1;
  return Array.from({ length: count }, (_, index) => (first + index) % 7);
}

function readTimes(groups: Groups): [number, number] | undefined {
  const [fromHour, fromMinute, untilHour, untilMinute] = groups.slice(1).map(Number);
  if (fromHour > 24 || untilHour > 48 || fromMinute > 59 || untilMinute > 59) return undefined;
  const from = fromHour * 60 + fromMinute;
  const until = untilHour * 60 + untilMinute;
  return [from, until > from ? until : until + MINUTES_PER_DAY];
}

/** One rule of a `;` list. A comma between its times and another day starts a period that adds to it. */
function readRule(text: string): Period[] | undefined {
  const periods: Period[] = [{}];
  const forDays = (): Period => {
    const { minutes, off } = periods[periods.length - 1];
    if (minutes ?? off) periods.push({ adds: true });
    return periods[periods.length - 1];
  };
  for (let rest = text; rest;) {
    const current = periods[periods.length - 1];
    let match: RegExpExecArray | null;
    if ((match = DATES.exec(rest))) (forDays().dates ??= []).push(readDates(match));
    else if ((match = DAYS.exec(rest))) (forDays().weekdays ??= []).push(...readWeekdays(match));
    else if ((match = HOLIDAYS.exec(rest))) (forDays().holidays ??= []).push(match[1] === 'ph' ? 'public' : 'school');
    else if ((match = OFF.exec(rest))) current.off = true;
    else if ((match = TIMES.exec(rest))) {
      const minutes = readTimes(match);
      if (!minutes) return undefined;
      (current.minutes ??= []).push(minutes);
    } else return undefined;
    rest = rest.slice(match[0].length).replace(/^[ ,]+/, '');
  }
  return periods;
}

/** Takes lower-case text with single spaces. Undefined if any part cannot be read. */
export function readPeriods(text: string): Period[] | undefined {
  if (text === '24/7') return [{}];
  const rules = text.replace(DAY_BEFORE_MONTH, '$2 $1').split(/ ?; ?/).filter(Boolean).map(readRule);
  return rules.length > 0 && rules.every((rule) => rule !== undefined) ? rules.flat() : undefined;
}
