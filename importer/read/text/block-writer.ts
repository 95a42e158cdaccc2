import { PbfWriter } from 'pbf';
import { E7 } from '../../../engine/geo.js';
import { remember } from '../../../engine/remember.js';
import { NOWHERE, OBJECT_TYPES } from '../osm.js';
import { BLOB, BLOCK, GROUP, INFO_VERSION, NODE, OBJECT, RELATION, STRING, WAY } from '../pbf-fields.js';
import type { Place, TextObject } from './objects.js';

const differences = (values: number[]): number[] =>
  values.map((value, index) => (index > 0 ? value - values[index - 1] : value));

const toE7 = (place: Place | undefined, axis: keyof Place): number => (place ? Math.round(place[axis] * E7) : NOWHERE);

/** Encodes objects as one PBF block. */
export class BlockWriter {
  private readonly group = new PbfWriter();
  /** The format reserves the first string. */
  private readonly indexByString = new Map<string, number>();
  private stringLength = 0;

  /** Roughly. */
  get bytes(): number {
    return this.group.pos + this.stringLength;
  }

  /** A way's nodes must all have ids. */
  add(object: TextObject): void {
    this.group.writeMessage(GROUP[object.type], this.writeObject, object);
  }

  toBlob(): Uint8Array {
    const block = new PbfWriter();
    const writeStrings = (strings: string[]): void => {
      for (const text of strings) block.writeStringField(STRING, text);
    };
    block.writeMessage(BLOCK.strings, writeStrings, ['', ...this.indexByString.keys()]);
    block.writeBytesField(BLOCK.group, this.group.finish());
    const blob = new PbfWriter();
    blob.writeBytesField(BLOB.raw, block.finish());
    return blob.finish();
  }

  private readonly indexOf = (text: string): number =>
    remember(this.indexByString, text, () => {
      this.stringLength += text.length;
      return this.indexByString.size + 1;
    });

  private readonly writeVersion = (version: number): void => {
    this.group.writeVarintField(INFO_VERSION, version);
  };

  private readonly writeObject = ({ type, id, version, tags, place, nodes, members }: TextObject): void => {
    const out = this.group;
    if (type === 'node') out.writeSVarintField(OBJECT.id, id);
    else out.writeVarintField(OBJECT.id, id);
    out.writePackedVarint(OBJECT.keys, tags.filter((_, at) => at % 2 === 0).map(this.indexOf));
    out.writePackedVarint(OBJECT.values, tags.filter((_, at) => at % 2 === 1).map(this.indexOf));
    if (version > 0) out.writeMessage(OBJECT.info, this.writeVersion, version);
    if (type === 'node') {
      out.writeSVarintField(NODE.lat, toE7(place, 'lat'));
      out.writeSVarintField(NODE.lon, toE7(place, 'lon'));
    } else if (type === 'way') {
      out.writePackedSVarint(WAY.nodes, differences(nodes.map((node) => node.id as number)));
      if (!nodes.some((node) => node.place)) return;
      out.writePackedSVarint(WAY.lats, differences(nodes.map((node) => toE7(node.place, 'lat'))));
      out.writePackedSVarint(WAY.lons, differences(nodes.map((node) => toE7(node.place, 'lon'))));
    } else {
      out.writePackedVarint(
        RELATION.roles,
        members.map(({ role }) => this.indexOf(role)),
      );
      out.writePackedSVarint(RELATION.ids, differences(members.map((member) => member.id)));
      out.writePackedVarint(
        RELATION.types,
        members.map((member) => OBJECT_TYPES.indexOf(member.type)),
      );
    }
  };
}
