const [TAB, NEWLINE, RETURN, SPACE, QUOTE, COMMA, MINUS, DOT, ZERO, NINE, SEMICOLON, BAR] =
  Buffer.from('\t\n\r ",-.09;|');
const BYTE_ORDER_MARK = Buffer.from('\uFEFF');

const isSeparator = (byte: number): boolean => byte === COMMA || byte === SEMICOLON || byte === TAB || byte === BAR;
const isPadding = (byte: number): boolean => byte === SPACE || byte === QUOTE || byte === RETURN;

/**
 * Reads the first three numbers of each CSV row straight from the bytes. A general CSV parser makes a string of every
 * cell, and on the millions of rows of a traffic feed that alone takes longer than computing the new metric.
 */
export class NumberRows {
  /** Of the current row. NaN for a cell that is not a number. */
  readonly numbers = new Float64Array(3);
  /** Counts from 1. */
  row = 0;
  private start = 0;
  private at: number;
  private separator = 0;
  private readonly bytes: Uint8Array;

  constructor(bytes: Uint8Array) {
    // Excel's "CSV (Macintosh)" ends lines with a return alone.
    this.bytes = bytes.includes(NEWLINE) ? bytes : bytes.map((byte) => (byte === RETURN ? NEWLINE : byte));
    this.at = BYTE_ORDER_MARK.equals(bytes.subarray(0, BYTE_ORDER_MARK.length)) ? BYTE_ORDER_MARK.length : 0;
  }

  get isBlank(): boolean {
    return this.bytes
      .subarray(this.start, this.at)
      .every((byte) => isSeparator(byte) || isPadding(byte) || byte === NEWLINE);
  }

  next(): boolean {
    const { bytes, numbers } = this;
    if (this.at >= bytes.length) return false;
    this.row++;
    this.start = this.at;
    this.separator = 0;
    for (let cell = 0; cell < numbers.length; cell++) numbers[cell] = this.readCell();
    while (this.at < bytes.length && bytes[this.at++] !== NEWLINE);
    return true;
  }

  /** Stops at what it cannot read, so the cells after that are NaN too. */
  private readCell(): number {
    const { bytes } = this;
    const end = bytes.length;
    let { at } = this;
    while (at < end && isPadding(bytes[at])) at++;
    const sign = at < end && bytes[at] === MINUS ? -1 : 1;
    if (sign < 0) at++;
    let value = 0;
    let digitCount = 0;
    let scale = 0;
    for (; at < end; at++) {
      const byte = bytes[at];
      if (byte >= ZERO && byte <= NINE) {
        value = value * 10 + (byte - ZERO);
        scale *= 10;
        digitCount++;
      } else if (
        scale === 0 &&
        (byte === DOT || (byte === COMMA && this.separator !== 0 && this.separator !== COMMA))
      ) {
        scale = 1;
      } else break;
    }
    while (at < end && isPadding(bytes[at])) at++;
    const next = at < end ? bytes[at] : NEWLINE;
    if (digitCount === 0 || !(next === NEWLINE || isSeparator(next))) return NaN;
    this.separator ||= next;
    this.at = next === NEWLINE ? at : at + 1;
    return (sign * value) / (scale || 1);
  }
}
