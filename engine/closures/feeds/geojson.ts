// Reads GeoJSON (RFC 7946) whose properties are named as a closure's fields.
import { quote } from '../../queries/validate.js';
import type { FeedRecord } from './feed.js';
import { FieldReader, type NamedValues } from './named-fields.js';
import { invalid, readRecords } from './records.js';
import { isAbsent, isObject, type JsonObject, objectOf, textOf } from './values.js';

const WGS_84 = /(CRS:?84h?|\b4326|\b4979|WGS ?84)$/i;

function checkCrs({ crs }: JsonObject): void {
  if (isAbsent(crs)) return;
  const { name, code } = objectOf(objectOf(crs).properties);
  const system = textOf(name ?? code ?? crs) ?? 'unnamed';
  if (WGS_84.test(system)) return;
  throw invalid(`The coordinates are in the system ${quote(system)}. Export them as WGS 84 (EPSG:4326).`);
}

export function featuresOf(document: JsonObject): unknown[] {
  checkCrs(document);
  if (document.type === 'Feature') return [document];
  if (Array.isArray(document.features)) return document.features;
  throw invalid('The FeatureCollection has no list of "features". Export it again.');
}

export function checkedFeature(feature: unknown): JsonObject {
  if (
    !isObject(feature) ||
    feature.type !== 'Feature' ||
    !(isAbsent(feature.properties) || isObject(feature.properties))
  ) {
    throw invalid('It is not a GeoJSON Feature. Give an object with "type", "geometry" and "properties".');
  }
  checkCrs(feature);
  checkCrs(objectOf(feature.geometry));
  return feature;
}

export function readGeoJson(features: unknown[]): FeedRecord[] {
  const properties = features.map((feature): NamedValues => Object.entries(objectOf(objectOf(feature).properties)));
  const reader = new FieldReader(properties);
  return readRecords(features, (feature, number) => ({
    // GIS programs number features afresh on each export, so the property is the steadier id.
    id: reader.idOf(properties[number - 1]) ?? textOf(objectOf(feature).id),
    where: `feature ${number}`,
    read: () => reader.closuresOf(properties[number - 1], checkedFeature(feature).geometry),
  }));
}
