import type { Work } from '../background.js';
import type { ClosureLayer, Entry } from './layer.js';
import type { ClosureRecord } from './record.js';
import { timetableOf } from './schedule.js';
import type { ClosureStore, Edit, StoredChange } from './store.js';

/** How stale another program's write may be before a request looks for it. */
const POLL_MS = 100;

type Listener = (change: StoredChange) => void;

export const entryFor = (record: ClosureRecord): Entry => ({
  record,
  timetable: timetableOf(record.terms, record.timeZone),
});

/** The store's closures, laid on each map. Every change, this program's own included, comes in by way of the store. */
export class ClosureState {
  readonly entries = new Map<string, Entry>();
  private readonly layers = new Set<ClosureLayer>();
  private readonly listeners = new Set<Listener>();
  private revision = 0;
  private poll?: NodeJS.Timeout;
  private polledAt = performance.now();

  constructor(readonly store: ClosureStore) {
    this.load();
  }

  /** The layer has every closure once this is done, those that come meanwhile too. */
  *attach(layer: ClosureLayer): Work {
    this.layers.add(layer);
    for (const entry of this.entries.values()) {
      layer.lay(entry);
      yield;
    }
  }

  detach(layer: ClosureLayer): void {
    this.layers.delete(layer);
  }

  refreshIfStale(): void {
    if (performance.now() - this.polledAt > POLL_MS) this.refresh();
  }

  refresh(): void {
    if (this.store.letGoIfReplaced()) this.load();
    const changes = this.store.since(this.revision);
    for (const change of changes) this.apply(change);
    this.polledAt = performance.now();
    // Listeners hear of a feed's changes only once all of them are in force.
    for (const change of changes) for (const listener of this.listeners) listener(change);
  }

  /** `decide` sees the latest closures. Its edits are in force when this returns, and on disk once the promise resolves. */
  write(decide: () => Edit[]): Promise<void> {
    if (this.store.letGoIfReplaced()) this.load();
    this.store.write(() => {
      this.refresh();
      return decide();
    });
    this.refresh();
    return this.store.flush();
  }

  watch(listener: Listener): () => void {
    this.refresh();
    this.listeners.add(listener);
    this.poll ??= setInterval(() => {
      try {
        this.refreshIfStale();
      } catch {
        // The next request meets the same fault, and has someone to report it to.
      }
    }, POLL_MS);
    return () => {
      this.listeners.delete(listener);
      if (this.listeners.size === 0) this.stopPolling();
    };
  }

  close(): void {
    this.stopPolling();
    this.store.close();
  }

  private load(): void {
    const { revision, changes } = this.store.snapshot();
    for (const id of this.entries.keys()) this.remove(id);
    for (const change of changes) this.apply(change);
    this.revision = revision;
  }

  private stopPolling(): void {
    clearInterval(this.poll);
    this.poll = undefined;
  }

  private remove(id: string): void {
    this.entries.delete(id);
    for (const layer of this.layers) layer.lift(id);
  }

  private apply({ revision, action, record }: StoredChange): void {
    this.revision = revision;
    if (action === 'deleted') {
      this.remove(record.id);
      return;
    }
    const entry = entryFor(record);
    this.entries.set(record.id, entry);
    for (const layer of this.layers) layer.lay(entry);
  }
}
