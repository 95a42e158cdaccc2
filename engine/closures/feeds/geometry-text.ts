// Reads a geometry that is written in one cell, as WKT or as GeoJSON.
import { badValue } from './values.js';

const TYPES = ['Point', 'MultiPoint', 'LineString', 'MultiLineString', 'Polygon', 'MultiPolygon'];
const WKT = /^(?:SRID=4326;)?([a-z]+?) ?(?:ZM?|M)? ?(\([-+\d.e ,()]+\))$/i;

function fromWkt(text: string): unknown {
  const [, name = '', body = ''] = WKT.exec(text.replace(/\s+/g, ' ')) ?? [];
  const type = TYPES.find((known) => known.toLowerCase() === name.toLowerCase());
  // The points of a MULTIPOINT may or may not have brackets of their own.
  const lists = type === 'MultiPoint' ? `(${body.replace(/[()]/g, '')})` : body;
  const json = lists
    .replace(/[^ ,()][^,()]*/g, (position) => JSON.stringify(position.trim().split(' ').slice(0, 2).map(Number)))
    .replaceAll('(', '[')
    .replaceAll(')', ']');
  const coordinates = JSON.parse(json) as unknown[];
  return { type, coordinates: type === 'Point' ? coordinates[0] : coordinates };
}

export function geometryFromText(text: string): unknown {
  try {
    return text.startsWith('{') ? JSON.parse(text) : fromWkt(text);
  } catch {
    throw badValue('geometry', text, 'Give GeoJSON, or WKT such as LINESTRING(24.94 60.17, 24.95 60.18).');
  }
}
