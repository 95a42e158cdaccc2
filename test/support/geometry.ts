// The tests' own geometry, by other formulas than the engine's.
export const METERS_PER_DEGREE = (6_371_008.8 * Math.PI) / 180;
const radians = (degrees) => (degrees * Math.PI) / 180;

function unitVector({ lat, lon }) {
  const flat = Math.cos(radians(lat));
  return [flat * Math.cos(radians(lon)), flat * Math.sin(radians(lon)), Math.sin(radians(lat))];
}

export function metersBetween(a, b) {
  const [u, v] = [unitVector(a), unitVector(b)];
  return 2 * 6_371_008.8 * Math.asin(Math.hypot(u[0] - v[0], u[1] - v[1], u[2] - v[2]) / 2);
}

export const between = (a, b, share) => ({
  lat: a.lat + share * (b.lat - a.lat),
  lon: a.lon + share * (b.lon - a.lon),
});

/** How far along the segment from `a` to `b` a point lies, from 0 to 1, or undefined if it is off the segment. */
export function shareAlong(a, b, point) {
  const [north, east] = [b.lat - a.lat, b.lon - a.lon];
  const share = ((point.lat - a.lat) * north + (point.lon - a.lon) * east) / (north * north + east * east);
  const nearest = between(a, b, Math.min(1, Math.max(0, share)));
  return Math.hypot(nearest.lat - point.lat, nearest.lon - point.lon) < 1.5e-7 ? share : undefined;
}
