// Traces polygons round a raster's cells. The outline joins the midpoints of cell sides, so that no two rings touch.
import { EMPTY, type Raster } from './raster.js';

type Ring = [number, number][];

// East, north, west and south, so that one more is a left turn.
const STEP_X = [1, 0, -1, 0];
const STEP_Y = [0, 1, 0, -1];
const [NORTH, SOUTH] = [1, 3];

/** 1 for the cells up to a band, and for land with no road that they enclose. */
function maskOf({ bands, width }: Raster, band: number): Uint8Array {
  const mask = new Uint8Array(bands.length).fill(1);
  const stack = [0];
  for (let cell = 0; cell < bands.length; cell++) {
    if (bands[cell] > band && bands[cell] !== EMPTY) stack.push(cell);
    // Clears a row's run at a time. A run that leaves one side of the grid and enters the other is outside in both.
    for (let seed = stack.pop(); seed !== undefined; seed = stack.pop()) {
      if (mask[seed] === 0) continue;
      while (seed > 0 && bands[seed - 1] > band) seed--;
      for (let at = seed; at < bands.length && bands[at] > band; at++) {
        mask[at] = 0;
        for (let beside = at - width; beside <= at + width; beside += 2 * width) {
          if (beside <= 0 || beside >= bands.length || mask[beside] === 0 || bands[beside] <= band) continue;
          if (at === seed || bands[beside - 1] <= band) stack.push(beside);
        }
      }
    }
  }
  return mask;
}

/** GeoJSON's coordinates of a MultiPolygon: outer rings run anticlockwise, and holes clockwise. */
export function outline(raster: Raster, band: number): Ring[][] {
  const { width } = raster;
  const mask = maskOf(raster, band);
  const polygons: Ring[][] = [];
  /** By cell: the polygon whose outline runs along its west side. */
  const westSides = new Map<number, Ring[]>();
  // From a corner, which is named by the cell to its north-east: the cell ahead and to the left, for each direction.
  const aheadLeft = [0, -1, -1 - width, -width];

  /** Walks with the inside on the left. Cells that meet at a corner count as joined. */
  const trace = (startX: number, startY: number, startDirection: number, polygon: Ring[]): void => {
    const ring: Ring = [];
    let [x, y, direction, lastTurn] = [startX, startY, startDirection, NaN];
    do {
      if (direction === NORTH || direction === SOUTH)
        westSides.set((direction === NORTH ? y : y - 1) * width + x, polygon);
      const [fromX, fromY] = [x, y];
      x += STEP_X[direction];
      y += STEP_Y[direction];
      const corner = y * width + x;
      const turn = mask[corner + aheadLeft[(direction + 3) % 4]] ? -1 : mask[corner + aheadLeft[direction]] ? 0 : 1;
      // Opposite turns in a row make a straight diagonal.
      if (turn + lastTurn !== 0) ring.push(raster.coordinatesAt((fromX + x) / 2, (fromY + y) / 2));
      direction = (direction + turn + 4) % 4;
      lastTurn = turn;
    } while (x !== startX || y !== startY || direction !== startDirection);
    polygon.push([...ring, ring[0]]);
  };

  let current: Ring[] = [];
  for (let cell = 1; cell < mask.length; cell++) {
    if (mask[cell] === mask[cell - 1]) continue;
    const [x, y] = [cell % width, Math.floor(cell / width)];
    const known = westSides.get(cell);
    if (known) current = known;
    else if (mask[cell]) trace(x, y + 1, SOUTH, (current = polygons[polygons.push([]) - 1]));
    else trace(x, y, NORTH, current);
  }
  return polygons;
}
