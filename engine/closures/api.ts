import type { FeedFormat } from './feeds/feed.js';
import type { Closure } from './record.js';
import type { ClosureRequest, ListRequest } from './schema.js';

export interface ClosureChange {
  /** Counts all changes to the closure file, from 1. */
  revision: number;
  action: 'created' | 'updated' | 'deleted';
  at: string;
  /** For a deletion, the closure as it last was. */
  closure: Closure;
}

export interface FeedOptions {
  /** The feed's name. An import replaces the closures that the last one with this name made. */
  source: string;
}

export interface FeedReport {
  source: string;
  format: FeedFormat;
  /** The ids of the source's closures now. */
  applied: string[];
  created: number;
  updated: number;
  deleted: number;
  notApplied: { where: string; id?: string; reason: string }[];
}

/** A write is on disk and in force once its promise resolves. */
export interface Closures {
  add(request: ClosureRequest): Promise<Closure>;
  /** Creates or replaces. The same request again changes nothing. */
  put(id: string, request: ClosureRequest): Promise<{ closure: Closure; isNew: boolean }>;
  remove(id: string): Promise<void>;
  import(feed: Uint8Array | string, options: FeedOptions): Promise<FeedReport>;
  get(id: string): Closure;
  list(request?: ListRequest): Closure[];
  history(id: string): ClosureChange[];
  changesSince(revision: number, limit?: number): ClosureChange[];
  /** Reports every change, other programs' too, until the returned function is called. */
  watch(listener: (change: ClosureChange) => void): () => void;
}
