// Writes decimals from integers, several times faster than a double can be formatted.

export const [OPEN, CLOSE, COMMA, MINUS, DOT] = Buffer.from('[],-.');

/** Four ASCII digits for each number below 10,000, first digit in the lowest byte. */
export const FOUR_DIGITS = new Int32Array(10_000);
for (let value = 0; value < FOUR_DIGITS.length; value++) {
  FOUR_DIGITS[value] = value === 0 ? 0x30303030 : (FOUR_DIGITS[(value / 10) | 0] >> 8) | ((0x30 + (value % 10)) << 24);
}

/** Writes the last `count` digits, up to four, and returns where they end. It may write over three bytes beyond that. */
export function writeDigits(out: DataView, at: number, value: number, count: number): number {
  out.setInt32(at, FOUR_DIGITS[value] >> (32 - 8 * count), true);
  return at + count;
}

export function writeWhole(out: DataView, at: number, value: number): number {
  if (value >= 10_000) return writeDigits(out, writeWhole(out, at, (value / 10_000) | 0), value % 10_000, 4);
  return writeDigits(out, at, value, 1 + Number(value >= 10) + Number(value >= 100) + Number(value >= 1000));
}
