import { E7, longitudeScale, METERS_PER_E7, type Position, wrapLongitude } from '../geo.js';

/** For a cell that no road is near. */
export const EMPTY = 255;
/** The land this near a road counts as reached with it, unless another road is nearer. */
const ROADSIDE_METERS = 100;
/** Cells grow with the area to keep to this many, but stay finer than a river is wide until there would be far more. */
const USUAL_CELLS = 120_000;
const MOST_CELLS = 8_000_000;
const [LEAST_CELL_METERS, COARSE_CELL_METERS] = [5, 50];

/** In E7 degrees from an origin. */
export interface Box {
  west: number;
  south: number;
  east: number;
  north: number;
}

/** `Math.max` with no branch for the processor to guess at. */
const higher = (a: number, b: number): number => a - ((a - b) & ((a - b) >> 31));

/** A grid of square cells, in rows from south to north, each with the lowest band of the roads in it. */
export class Raster {
  readonly bands: Uint8Array;
  readonly width: number;
  readonly height: number;
  /** What roads are drawn in. The cells around it leave room to spread them. */
  readonly box: Box;
  private readonly roadside: number;
  private readonly cellsPerLon: number;
  private readonly cellsPerLat: number;
  private readonly west: number;
  private readonly south: number;

  constructor(
    private readonly origin: Position,
    reached: Box,
  ) {
    const scale = longitudeScale(origin.latE7);
    const [across, up] = [(reached.east - reached.west) * scale, reached.north - reached.south].map(
      (size) => size * METERS_PER_E7 + 6 * ROADSIDE_METERS,
    );
    const fine = Math.min(Math.max(Math.sqrt((across * up) / USUAL_CELLS), LEAST_CELL_METERS), COARSE_CELL_METERS);
    const cellMeters = Math.max(fine, Math.sqrt((across * up) / MOST_CELLS));
    this.roadside = Math.max(1, Math.round(ROADSIDE_METERS / cellMeters));
    this.cellsPerLat = METERS_PER_E7 / cellMeters;
    this.cellsPerLon = this.cellsPerLat * scale;
    const grown = (cells: number): Box => ({
      west: reached.west - cells / this.cellsPerLon,
      south: reached.south - cells / this.cellsPerLat,
      east: reached.east + cells / this.cellsPerLon,
      north: reached.north + cells / this.cellsPerLat,
    });
    this.box = grown(2 * this.roadside);
    const { west, south, east, north } = grown(3 * this.roadside + 2);
    [this.west, this.south] = [west, south];
    this.width = Math.ceil((east - west) * this.cellsPerLon);
    this.height = Math.ceil((north - south) * this.cellsPerLat);
    this.bands = new Uint8Array(this.width * this.height).fill(EMPTY);
  }

  /** Draws the line through points `first` to `last` of interleaved latitudes and longitudes. */
  draw(positions: ArrayLike<number>, first: number, last: number, band: number): void {
    const { cellsPerLon, cellsPerLat, origin } = this;
    let x = 0;
    let y = 0;
    for (let point = first; point <= last; point++) {
      const toX = (wrapLongitude(positions[2 * point + 1] - origin.lonE7) - this.west) * cellsPerLon;
      const toY = (positions[2 * point] - origin.latE7 - this.south) * cellsPerLat;
      this.mark(toX, toY, band);
      if (point > first && (Math.abs(toX - x) > 1 || Math.abs(toY - y) > 1)) this.markBetween(x, y, toX, toY, band);
      x = toX;
      y = toY;
    }
  }

  private markBetween(x: number, y: number, toX: number, toY: number, band: number): void {
    const steps = Math.ceil(Math.max(Math.abs(toX - x), Math.abs(toY - y)));
    for (let step = 1; step < steps; step++)
      this.mark(x + ((toX - x) * step) / steps, y + ((toY - y) * step) / steps, band);
  }

  private mark(x: number, y: number, band: number): void {
    const { bands, width, height, roadside } = this;
    const column = x | 0;
    const row = y | 0;
    if (column <= roadside || row <= roadside || column >= width - roadside - 1 || row >= height - roadside - 1) return;
    if (band < bands[row * width + column]) bands[row * width + column] = band;
  }

  /** Gives the land beside the roads the band of the nearest. Where two are as near, the higher wins. */
  spread(): void {
    const { bands, width } = this;
    const before = new Uint8Array(bands.length);
    for (let distance = 1; distance <= this.roadside; distance++) {
      // One more than its band, so that an empty cell wraps round to the lowest.
      for (let cell = 0; cell < bands.length; cell++) before[cell] = bands[cell] + 1;
      // Taking the corners every second time makes an octagon, which is near enough a circle.
      const takesCorners = distance % 2 === 0;
      for (let cell = width + 1; cell < bands.length - width - 1; cell++) {
        if (before[cell] !== 0) continue;
        const above = cell + width;
        const below = cell - width;
        let most = higher(higher(before[cell - 1], before[cell + 1]), higher(before[below], before[above]));
        if (takesCorners)
          most = higher(
            most,
            higher(higher(before[below - 1], before[below + 1]), higher(before[above - 1], before[above + 1])),
          );
        bands[cell] = most - 1;
      }
    }
  }

  /** Longitude and latitude of a place given in cells. */
  coordinatesAt(x: number, y: number): [number, number] {
    const degrees = (valueE7: number): number => Math.round(valueE7 / 10) / (E7 / 10);
    return [
      degrees(this.origin.lonE7 + this.west + x / this.cellsPerLon),
      degrees(this.origin.latE7 + this.south + y / this.cellsPerLat),
    ];
  }
}
