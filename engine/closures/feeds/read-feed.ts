// Recognises a feed's format by its content, and translates its records into closure requests.
import { messageOf } from '../../errors.js';
import { quote } from '../../queries/validate.js';
import { utf8Text } from '../../spreadsheet.js';
import { readCifs, readCifsJson } from './cifs.js';
import { readCsv } from './csv.js';
import { publicationsIn, readDatex } from './datex.js';
import type { Feed } from './feed.js';
import { featuresOf, readGeoJson } from './geojson.js';
import { invalid } from './records.js';
import { objectOf } from './values.js';
import { isWzdx, readWzdx } from './wzdx.js';
import { childrenOf, parseXml } from './xml.js';

const HTML = /^(<\?xml[^>]*>\s*)?<(!doctype html|html|head|body)[\s>]/i;
/** A CSV's title row may start with a bracket too. */
const JSON_START = /^(\{|\[\s*([[{"\]]|$))/;

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw invalid(
      `The JSON is malformed or cut off (${messageOf(error).replace(/\s+/g, ' ')}). Download or export it again.`,
    );
  }
}

function readJson(text: string): Feed {
  const document = objectOf(parseJson(text));
  if (Array.isArray(document.incidents)) return { format: 'cifs', records: readCifsJson(document.incidents) };
  if (document.type !== 'Feature' && document.type !== 'FeatureCollection') {
    throw invalid(
      'The JSON is not a known feed. Give a GeoJSON Feature or FeatureCollection, WZDx 4, or CIFS "incidents".',
    );
  }
  const features = featuresOf(document);
  if (isWzdx(document, features)) return { format: 'wzdx', records: readWzdx(document, features) };
  return { format: 'geojson', records: readGeoJson(features) };
}

function readXml(text: string): Feed {
  if (HTML.test(text)) {
    throw invalid(
      "The file is an HTML page, perhaps an error or a login page. Check the feed's address, and download it again.",
    );
  }
  const root = parseXml(text);
  if (root.name === 'incidents') return { format: 'cifs', records: readCifs(childrenOf(root, 'incident')) };
  const publications = publicationsIn(root);
  if (publications.length > 0) return { format: 'datex', records: readDatex(publications) };
  throw invalid(
    `The XML, with root ${quote(root.name)}, is not a known feed. Give CIFS incidents or a DATEX II SituationPublication.`,
  );
}

/** Throws `invalid_request` if the file is broken as a whole, and `too_large` if it has too many records. */
export function readFeed(content: Uint8Array | string): Feed {
  const text =
    typeof content === 'string' ? content : utf8Text(content, 'Unpack it if it is compressed, and save it as UTF-8.');
  const trimmed = text.trim();
  if (trimmed === '') throw invalid('The file is empty. Download or export it again.');
  if (trimmed.startsWith('<')) return readXml(trimmed);
  if (JSON_START.test(trimmed)) return readJson(trimmed);
  return { format: 'csv', records: readCsv(text) };
}
