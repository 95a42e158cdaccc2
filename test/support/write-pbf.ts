// Writes small extracts. An extract here is { nodes: [{id, lat, lon, tags}], ways: [{id, refs, tags}], relations }.
// Any object may have a `version`.
import { deflateSync } from 'node:zlib';
import { compressSync } from 'lz4-napi';
import { PbfWriter } from 'pbf';

function message(write) {
  const writer = new PbfWriter();
  write(writer);
  return writer.finish();
}

function frame(type, block, compress) {
  const blob = message((out) => {
    if (!compress) return out.writeBytesField(1, block);
    out.writeVarintField(2, block.length);
    if (compress === 'lz4') out.writeBytesField(6, compressSync(Buffer.from(block)).subarray(4));
    else out.writeBytesField(3, deflateSync(block));
  });
  const header = message((out) => {
    out.writeStringField(1, type);
    out.writeVarintField(3, blob.length);
  });
  const length = Buffer.alloc(4);
  length.writeUInt32BE(header.length);
  return Buffer.concat([length, header, blob]);
}

const deltas = (values) => values.map((value, index) => value - (values[index - 1] ?? 0));

function dataBlock(writeGroup, granularity) {
  const strings = [''];
  const stringId = (text) => (strings.includes(text) ? strings.indexOf(text) : strings.push(text) - 1);
  const writeTags = (out, tags = {}, version) => {
    out.writePackedVarint(2, Object.keys(tags).map(stringId));
    out.writePackedVarint(3, Object.values(tags).map(stringId));
    if (version) out.writeMessage(4, () => out.writeVarintField(1, version), version);
  };
  const group = message((out) => writeGroup(out, { stringId, writeTags }));
  return message((out) => {
    out.writeBytesField(
      1,
      message((table) => strings.forEach((text) => table.writeStringField(1, text))),
    );
    out.writeBytesField(2, group);
    out.writeVarintField(17, granularity);
  });
}

export function writePbf({ nodes: allNodes, ways, relations = [] }, options = {}) {
  const { locationsOnWays } = options;
  const nodeById = new Map(allNodes.map((node) => [node.id, node]));
  const nodes = allNodes.filter(({ tags = {} }) => !locationsOnWays || Object.keys(tags).length > 0);
  const { dense = true, compress = true, granularity = 100, waysFirst = false, features = [], timestamp } = options;
  const steps = (degrees) => Math.round((degrees * 1e9) / granularity);

  const writeNodes = (group, { stringId, writeTags }) => {
    if (dense) {
      return group.writeBytesField(
        2,
        message((out) => {
          out.writePackedSVarint(1, deltas(nodes.map(({ id }) => id)));
          const versions = nodes.map(({ version = 0 }) => version);
          if (versions.some(Boolean)) out.writeMessage(5, () => out.writePackedVarint(1, versions), versions);
          out.writePackedSVarint(8, deltas(nodes.map(({ lat }) => steps(lat))));
          out.writePackedSVarint(9, deltas(nodes.map(({ lon }) => steps(lon))));
          out.writePackedVarint(
            10,
            nodes.flatMap(({ tags = {} }) => [...Object.entries(tags).flat().map(stringId), 0]),
          );
        }),
      );
    }
    for (const { id, lat, lon, tags, version } of nodes) {
      group.writeBytesField(
        1,
        message((out) => {
          out.writeSVarintField(1, id);
          writeTags(out, tags, version);
          out.writeSVarintField(8, steps(lat));
          out.writeSVarintField(9, steps(lon));
        }),
      );
    }
  };
  const writeWays = (group, { writeTags }) => {
    for (const { id, refs, tags, version } of ways) {
      group.writeBytesField(
        3,
        message((out) => {
          out.writeVarintField(1, id);
          writeTags(out, tags, version);
          out.writePackedSVarint(8, deltas(refs));
          if (!locationsOnWays) return;
          out.writePackedSVarint(9, deltas(refs.map((ref) => steps(nodeById.get(ref).lat))));
          out.writePackedSVarint(10, deltas(refs.map((ref) => steps(nodeById.get(ref).lon))));
        }),
      );
    }
  };
  const writeRelations = (group, { stringId, writeTags }) => {
    relations.forEach(({ id, members, tags, version }, index) => {
      group.writeBytesField(
        4,
        message((out) => {
          out.writeVarintField(1, id ?? index + 1);
          writeTags(out, tags, version);
          out.writePackedVarint(
            8,
            members.map(({ role }) => stringId(role)),
          );
          out.writePackedSVarint(9, deltas(members.map(({ id }) => id)));
          out.writePackedVarint(
            10,
            members.map(({ type }) => ['node', 'way'].indexOf(type)),
          );
        }),
      );
    });
  };

  const header = message((out) => {
    for (const feature of ['OsmSchema-V0.6', 'DenseNodes', ...features]) out.writeStringField(4, feature);
    if (timestamp) out.writeVarintField(32, timestamp);
  });
  const groups = waysFirst ? [writeRelations, writeWays, writeNodes] : [writeNodes, writeWays, writeRelations];
  return Buffer.concat([
    frame('OSMHeader', header, compress),
    ...groups.map((writeGroup) => frame('OSMData', dataBlock(writeGroup, granularity), compress)),
  ]);
}
