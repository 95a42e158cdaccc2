import { CLOSE, COMMA, DOT, OPEN, writeDigits, writeWhole } from './digits.js';
import { type Grid, type MatrixOfGrids, NO_ROUTE } from './matrix.js';

/** `214748364.7,` and what `writeDigits` may write beyond it. */
const MAX_CELL_BYTES = 16;
/** A large matrix is written in pieces of about this many cells, which need no long stretch of free memory. */
const CELLS_PER_PIECE = 1 << 18;
/** Each piece costs a copy between threads and a write. */
const CELLS_IN_ONE_PIECE = 1 << 14;
const NULL = Buffer.from('null').readInt32LE();

const encoder = new TextEncoder();

function writeRow(out: DataView, start: number, values: Int32Array, stepsPerUnit: number): number {
  const decimals = Math.round(Math.log10(stepsPerUnit));
  let at = start;
  out.setUint8(at++, OPEN);
  for (let cell = 0; cell < values.length; cell++) {
    const value = values[cell];
    if (value === NO_ROUTE) {
      out.setInt32(at, NULL, true);
      at += 4;
    } else {
      const whole = (value / stepsPerUnit) | 0;
      at = writeWhole(out, at, whole);
      out.setUint8(at, DOT);
      if (decimals > 0) at = writeDigits(out, at + 1, value - whole * stepsPerUnit, decimals);
    }
    out.setUint8(at++, COMMA);
  }
  out.setUint16(at - 1, CLOSE | (COMMA << 8), true);
  return at + 1;
}

/** The rows, with commas between them. */
export function* gridJson({ values, width, stepsPerUnit }: Grid): Generator<Uint8Array> {
  const cellsPerPiece = Math.min(Math.ceil(CELLS_PER_PIECE / width) * width, values.length);
  const scratch = Buffer.allocUnsafe(MAX_CELL_BYTES * cellsPerPiece + 4);
  const out = new DataView(scratch.buffer, scratch.byteOffset, scratch.length);
  for (let start = 0; start < values.length; start += cellsPerPiece) {
    const end = Math.min(start + cellsPerPiece, values.length);
    let at = 0;
    for (let row = start; row < end; row += width)
      at = writeRow(out, at, values.subarray(row, row + width), stepsPerUnit);
    yield new Uint8Array(scratch.subarray(0, end === values.length ? at - 1 : at));
  }
}

/** Those of a large matrix each own their memory. */
export function inPieces(parts: (string | Uint8Array)[], { values }: Grid): Uint8Array[] {
  const pieces = parts.map((part) => (typeof part === 'string' ? encoder.encode(part) : part));
  return values.length <= CELLS_IN_ONE_PIECE ? [Buffer.concat(pieces)] : pieces;
}

/** The matrix as UTF-8 JSON. */
export function matrixJson({ durations, distances, ...rest }: MatrixOfGrids): Uint8Array[] {
  const grids = ['{"durations":[', ...gridJson(durations), '],"distances":[', ...gridJson(distances)];
  return inPieces([...grids, `],${JSON.stringify(rest).slice(1)}`], durations);
}
