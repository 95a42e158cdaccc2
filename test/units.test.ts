import { expect, test } from 'vitest';
import { distanceText, durationText } from '../engine/units.js';

test.each([
  [0, '0 m', '0 ft'],
  [100, '100 m', '330 ft'],
  [999.6, '1.0 km', '0.6 mi'],
  [11_928, '11.9 km', '7.4 mi'],
  [250_000, '250 km', '155 mi'],
])('%d m reads as %s and %s', (meters, km, mi) => {
  expect([distanceText(meters, 'km'), distanceText(meters, 'mi')]).toEqual([km, mi]);
});

test.each([
  [0, '0 s'],
  [59.6, '1 min'],
  [812.4, '14 min'],
  [3590, '1 h'],
  [5400, '1 h 30 min'],
])('%d s reads as %s', (seconds, text) => expect(durationText(seconds)).toBe(text));
