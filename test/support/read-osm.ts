import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import createParser from 'osm-pbf-parser';
import { Writable } from 'node:stream';

/** Reads an extract with an independent decoder, into the shape that `writePbf` takes. */
export async function readOsm(path) {
  const extract = { nodes: [], ways: [], relations: [] };
  const collect = new Writable({
    objectMode: true,
    write(items, _encoding, done) {
      for (const item of items) extract[`${item.type}s`].push(item);
      done();
    },
  });
  await pipeline(createReadStream(path), createParser(), collect);
  return extract;
}
