// OSM JSON, as Overpass and the main API write it.
import { JSONParser, TokenizerError, TokenParserError } from '@streamparser/json';
import { z } from 'zod';
import { ExtractFault, GIVE_AN_EXTRACT, truncated } from '../faults.js';
import { MOST_ID, OBJECT_TYPES, UNVERSIONED } from '../osm.js';
import { checkRemark, deletedInHistory, type TextObject, type TextReader, type TextSink } from './objects.js';

const id = z.int().min(-MOST_ID).max(MOST_ID);
const place = z.object({ lat: z.number().min(-90).max(90), lon: z.number().min(-180).max(180) });
const element = place.partial().extend({
  type: z.enum(OBJECT_TYPES),
  id,
  version: z.int32().default(UNVERSIONED),
  visible: z.boolean().optional(),
  tags: z.record(z.string(), z.coerce.string()).optional(),
  nodes: z.array(id).optional(),
  // A place is null outside the box of `out geom(...)`.
  geometry: z.array(place.nullable()).optional(),
  members: z.array(z.object({ type: z.enum(OBJECT_TYPES), ref: id, role: z.string().default('') })).optional(),
});

const OVERPASS_TYPES: unknown[] = ['area', 'count'];
const PATHS = ['$.elements.*', '$.remark', '$.osm3s.timestamp_osm_base', '$.version', '$.type', '$.features.*'];

function readElement(value: unknown, index: number): TextObject {
  const { data, error } = element.safeParse(value);
  if (!data) {
    const [{ path, message }] = error.issues;
    throw new ExtractFault(`is not valid OSM JSON: in element ${index + 1}, ${path.join('.')}: ${message}`);
  }
  const { lat, lon, nodes = [], geometry = [], members = [] } = data;
  const object: TextObject = {
    type: data.type,
    id: data.id,
    version: data.version,
    tags: Object.entries(data.tags ?? {}).flat(),
    place: lat === undefined || lon === undefined ? undefined : { lat, lon },
    nodes: (nodes.length > 0 ? nodes : geometry).map((_, at) => ({
      id: nodes.at(at),
      place: geometry[at] ?? undefined,
    })),
    members: members.map(({ type, ref, role }) => ({ type, id: ref, role })),
    isDeleted: false,
  };
  if (data.visible === false) throw deletedInHistory(object);
  return object;
}

export class JsonReader implements TextReader {
  private readonly parser = new JSONParser({ paths: PATHS, keepStack: false });
  private isOsm = false;

  constructor(sink: TextSink) {
    this.parser.onValue = ({ value, key, stack }) => {
      if (key === 'type' || stack.at(-1)?.key === 'features')
        throw new ExtractFault(`is GeoJSON, which does not say how roads join. ${GIVE_AN_EXTRACT}`);
      this.isOsm = true;
      if (key === 'remark' && typeof value === 'string') checkRemark(value);
      else if (key === 'timestamp_osm_base' && typeof value === 'string') sink.date(value);
      else if (typeof key === 'number' && !OVERPASS_TYPES.includes((Object(value) as { type?: unknown }).type))
        sink.add(readElement(value, key));
    };
  }

  write(text: string): void {
    try {
      this.parser.write(text);
    } catch (error) {
      if (!(error instanceof TokenizerError || error instanceof TokenParserError)) throw error;
      throw new ExtractFault(`is not valid JSON (${error.message.replace(/\s+/g, ' ').slice(0, 200)})`);
    }
  }

  end(): void {
    if (!this.parser.isEnded) throw truncated('its JSON');
    if (!this.isOsm) throw new ExtractFault(`is JSON with no OpenStreetMap "elements". ${GIVE_AN_EXTRACT}`);
  }
}
