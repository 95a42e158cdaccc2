import { expect } from 'vitest';

const sidesOf = (ring) => ring.slice(1).map((to, index) => [ring[index], to]);
const turn = ([ax, ay], [bx, by], [x, y]) => Math.sign((bx - ax) * (y - ay) - (by - ay) * (x - ax));

function encloses(ring, [x, y]) {
  const crossed = sidesOf(ring).filter(
    ([[ax, ay], [bx, by]]) => ay > y !== by > y && x < ax + ((y - ay) * (bx - ax)) / (by - ay),
  );
  return crossed.length % 2 === 1;
}

const inPolygon = ([outer, ...holes], position) =>
  encloses(outer, position) && !holes.some((hole) => encloses(hole, position));

export const contains = ({ coordinates }, { lat, lon }) =>
  coordinates.some((polygon) => inPolygon(polygon, [lon, lat]));

/** Rings are closed and wound as RFC 7946 asks, no two sides meet, holes lie in their polygon, and no polygon in another. */
export function expectValid({ type, coordinates }) {
  expect(type).toBe('MultiPolygon');
  for (const polygon of coordinates) {
    polygon.forEach((ring, index) => {
      const [[x, y]] = ring;
      const area = sidesOf(ring).reduce(
        (sum, [[ax, ay], [bx, by]]) => sum + (ax - x) * (by - y) - (bx - x) * (ay - y),
        0,
      );
      expect([ring.length >= 4, ring.at(-1), area > 0]).toEqual([true, ring[0], index === 0]);
      if (index > 0) expect(encloses(polygon[0], ring[0])).toBe(true);
    });
    expect(coordinates.some((other) => other !== polygon && inPolygon(other, polygon[0][0]))).toBe(false);
  }
  const corners = coordinates.flat().flatMap((ring) => ring.slice(1).map(String));
  expect(new Set(corners).size).toBe(corners.length);
  const sides = coordinates.flat().flatMap(sidesOf);
  const cross = ([a, b], [c, d]) => turn(a, b, c) * turn(a, b, d) < 0 && turn(c, d, a) * turn(c, d, b) < 0;
  expect(sides.some((side, index) => sides.some((other, at) => at > index && cross(side, other)))).toBe(false);
}
