// What the rest of the importer sees of OpenStreetMap's objects.

export type Tags = ReadonlyMap<string, string>;

export const OBJECT_TYPES = ['node', 'way', 'relation'] as const;

export interface Member {
  type: (typeof OBJECT_TYPES)[number];
  id: number;
  role: string;
}

/** Lets a reader skip most objects and tags without decoding them. */
export interface TagFilter {
  /** An object matters only if it has a tag with such a key. */
  selects(key: string): boolean;
  /** The tags that are passed on. */
  keeps(key: string): boolean;
}

/** The version of an object that gives none. */
export const UNVERSIONED = 0;
/** As a latitude: there is no position. */
export const NOWHERE = 2 ** 31 - 1;
/** PBF stores twice the difference of two ids, which must stay exact in a double. Some extracts have OSM's ids times a million. */
export const MOST_ID = 2 ** 52;
