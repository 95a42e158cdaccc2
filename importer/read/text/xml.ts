// OSM XML, as the main API, osmium, JOSM and Overpass write it.
import { SaxesParser, type SaxesTagPlain } from 'saxes';
import { changeFile, ExtractFault, GIVE_AN_EXTRACT, truncated, webPage } from '../faults.js';
import { type Member, MOST_ID, OBJECT_TYPES, UNVERSIONED } from '../osm.js';
import {
  checkRemark,
  deletedInHistory,
  type Place,
  type TextObject,
  type TextReader,
  type TextSink,
} from './objects.js';

type Attributes = Partial<Record<string, string>>;

const REMARKS = ['remark', 'error'];
/** What they hold says nothing about roads. */
const IGNORED = new Set(['note', 'meta', 'bounds', 'bound', 'center', 'changeset', 'area', 'count', ...REMARKS]);
const CHILDREN = new Map([
  ['osm', ['node', 'way', 'relation']],
  ['node', ['tag']],
  ['way', ['tag', 'nd']],
  ['relation', ['tag', 'member']],
  ['member', ['nd']],
]);
const MOST_DEPTH = 20;

const shown = (text: string): string => JSON.stringify(text.slice(0, 40));
const isObjectType = (name: unknown): name is Member['type'] => OBJECT_TYPES.includes(name as Member['type']);

export class XmlReader implements TextReader {
  private readonly parser = new SaxesParser();
  private readonly open: string[] = [];
  /** How many of the open elements are ignored, or lie in one that is. */
  private ignoredDepth = 0;
  private object?: TextObject;
  private isFromEditor = false;
  private isEnding = false;

  constructor(private readonly sink: TextSink) {
    this.parser.on('opentag', (tag) => {
      this.enter(tag);
    });
    this.parser.on('closetag', () => {
      this.leave();
    });
    this.parser.on('error', (error) => {
      throw this.isEnding ? truncated('its XML') : this.invalid(error.message.replace(/^\d+:\d+: |\.$/g, ''));
    });
  }

  write(text: string): void {
    this.parser.write(text);
  }

  end(): void {
    this.isEnding = true;
    this.parser.close();
  }

  private enter({ name, attributes }: SaxesTagPlain): void {
    const parent = this.open.at(-1);
    if (this.open.push(name) > MOST_DEPTH) throw this.invalid('elements are nested too deeply');
    if (parent === undefined) this.checkRoot(name, attributes);
    else if (this.ignoredDepth > 0) this.ignoredDepth++;
    else if (CHILDREN.get(parent)?.includes(name)) {
      if (isObjectType(name)) this.object = this.readObject(name, attributes);
      else if (parent !== 'member') this.readPart(this.object as TextObject, name, attributes);
    } else if (IGNORED.has(name)) this.ignore(name, attributes);
    else throw name === 'action' ? changeFile() : this.invalid(`<${parent}> cannot hold <${name.slice(0, 40)}>`);
  }

  private leave(): void {
    this.open.pop();
    if (this.ignoredDepth > 0) {
      this.ignoredDepth--;
      this.parser.off('text');
    } else if (this.open.length === 1) this.sink.add(this.object as TextObject);
  }

  private checkRoot(name: string, { version, generator = '', timestamp }: Attributes): void {
    if (name === 'osmChange' || name === 'osmAugmentedDiff') throw changeFile();
    if (name.toLowerCase() === 'html') throw webPage();
    if (name !== 'osm')
      throw new ExtractFault(`is XML that starts with <${name.slice(0, 40)}>, not <osm>. ${GIVE_AN_EXTRACT}`);
    if (version !== '0.6') {
      const found = version === undefined ? 'gives no version' : `has version ${shown(version)}`;
      throw new ExtractFault(`${found}, and Milepost reads OSM XML that starts with <osm version="0.6">`);
    }
    this.isFromEditor = generator.startsWith('JOSM');
    if (timestamp) this.sink.date(timestamp);
  }

  private ignore(name: string, attributes: Attributes): void {
    this.ignoredDepth++;
    if (attributes.osm_base) this.sink.date(attributes.osm_base);
    if (REMARKS.includes(name)) {
      this.parser.on('text', (text) => {
        checkRemark(name === 'error' ? `error: ${text}` : text);
      });
    }
  }

  private readObject(type: Member['type'], attributes: Attributes): TextObject {
    const { action, visible } = attributes;
    const version = attributes.version === undefined ? UNVERSIONED : this.integer(attributes, 'version');
    const object: TextObject = {
      type,
      id: this.integer(attributes, 'id'),
      // An edit that has not been uploaded is newer than the version that it started from.
      version: action && version > UNVERSIONED ? version + 1 : version,
      tags: [],
      place: this.place(attributes),
      nodes: [],
      members: [],
      isDeleted: action === 'delete' || visible === 'false',
    };
    if (visible === 'false' && !action && !this.isFromEditor) throw deletedInHistory(object);
    return object;
  }

  private readPart(object: TextObject, name: string, attributes: Attributes): void {
    const { k = '', v = '', ref, type, role = '' } = attributes;
    if (name === 'tag') object.tags.push(k, v);
    else if (name === 'nd') {
      const id = ref === undefined ? undefined : this.integer(attributes, 'ref');
      object.nodes.push({ id, place: this.place(attributes) });
    } else if (isObjectType(type)) object.members.push({ type, id: this.integer(attributes, 'ref'), role });
    else throw this.invalid(type === undefined ? 'a member has no type' : `a member has the type ${shown(type)}`);
  }

  private place(attributes: Attributes): Place | undefined {
    if (attributes.lat === undefined && attributes.lon === undefined) return undefined;
    return { lat: this.number(attributes, 'lat', 90), lon: this.number(attributes, 'lon', 180) };
  }

  private integer(attributes: Attributes, name: string): number {
    const value = this.number(attributes, name, MOST_ID);
    if (!Number.isInteger(value)) throw this.invalid(`${name}="${value}" is not a whole number`);
    return value;
  }

  private number(attributes: Attributes, name: string, most: number): number {
    const text = attributes[name];
    if (!text) throw this.invalid(`<${this.open[this.open.length - 1]}> has no ${name}`);
    const value = Number(text);
    if (Math.abs(value) <= most) return value;
    throw this.invalid(`${name}=${shown(text)} is ${Number.isNaN(value) ? 'not a number' : 'out of range'}`);
  }

  private invalid(cause: string): ExtractFault {
    return new ExtractFault(`is not valid OSM XML: on line ${this.parser.line}, ${cause}`);
  }
}
