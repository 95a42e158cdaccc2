// What the rest of the importer sees of an extract, whatever its format.

export type Tags = ReadonlyMap<string, string>;

export interface Member {
  type: 'node' | 'way' | 'relation';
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

export interface WayVisitor {
  ways: TagFilter;
  relations: TagFilter;

  way(id: number, tags: Tags, nodes: readonly number[]): void;
  relation(tags: Tags, members: Member[]): void;
}

export interface NodeVisitor {
  nodes: TagFilter;
  /** Sees every node; `tags` only if the filter selects it. */
  node(id: number, latE7: number, lonE7: number, tags: Tags | undefined): void;
}

/** Takes a fraction from 0 to 1. */
export type OnProgress = (done: number) => void;

/** Read in two passes, ways first, so that only the nodes of roads need be kept. */
export interface OsmSource {
  readWays(visitor: WayVisitor, onProgress: OnProgress): Promise<void>;
  readNodes(visitor: NodeVisitor, onProgress: OnProgress): Promise<void>;
  /** Known after the first pass. */
  readonly dataDate: string | null;
}
