// What the readers of XML and JSON make of a file.
import { ExtractFault, historyFile } from '../faults.js';
import type { Member } from '../osm.js';

export interface Place {
  lat: number;
  lon: number;
}

export interface TextObject {
  type: Member['type'];
  id: number;
  version: number;
  /** Keys and values, alternating. */
  tags: string[];
  /** Of a node. */
  place?: Place;
  /** Of a way. With Overpass's `out geom` they have places, and with `out tags geom` nothing else. */
  nodes: { id?: number; place?: Place }[];
  members: Member[];
  isDeleted: boolean;
}

export interface TextSink {
  add(object: TextObject): void;
  date(text: string): void;
}

/** Takes a file's text piece by piece. */
export interface TextReader {
  write(text: string): void;
  end(): void;
}

export const deletedInHistory = ({ type, id }: TextObject): ExtractFault =>
  historyFile(`it has the deleted ${type} ${id}`);

/** A server that gives up still sends what it has, with a remark at the end. */
export function checkRemark(remark: string): void {
  if (!/error|timed out|out of memory/i.test(remark)) return;
  const quoted = JSON.stringify(remark.trim().replaceAll('"', "'").slice(0, 200));
  throw new ExtractFault(
    `is incomplete: the server reported ${quoted}. Ask for a smaller area, or give the Overpass query a longer [timeout:]`,
  );
}
