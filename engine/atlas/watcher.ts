import { existsSync, statSync, watch } from 'node:fs';
import { resolve } from 'node:path';
import { messageOf, MilepostError } from '../errors.js';
import { collectGarbage } from '../memory.js';
import type { Atlas } from './atlas.js';
import { folderOf, isFolder, isPassingFile, mapFilesIn, noMapIn } from './map-paths.js';
import { mapNameOf } from './open-map.js';

export interface MapChange {
  action: 'added' | 'replaced' | 'removed' | 'refused';
  name: string;
  path: string;
  /** Why it was refused. */
  reason?: string;
}

/** For file systems that report no changes, such as those on a network. */
const POLL_MS = 1000;
/** A file that changed or went this recently may be in the middle of being copied. */
const SETTLE_MS = 2000;

interface Seen {
  signature: string;
  since: number;
  /** It is in use or has been refused, as it is now. */
  isHandled: boolean;
}

const GONE = 'gone';

function signatureOf(path: string): string {
  try {
    const { ino, size, mtimeNs, ctimeNs } = statSync(path, { bigint: true });
    return [ino, size, mtimeNs, ctimeNs].join();
  } catch {
    return GONE;
  }
}

/** Keeps an atlas in step with map files and folders. A file that cannot be used never takes the place of one that can. */
export class MapWatcher {
  private readonly folders: string[];
  private readonly files: string[];
  private readonly seen = new Map<string, Seen>();
  private readonly pathByName = new Map<string, string>();
  private hasStarted = false;
  private isScanning = false;
  private isStale = false;

  constructor(
    private readonly atlas: Atlas,
    private readonly paths: string[],
    private readonly onChange: (change: MapChange) => void,
  ) {
    this.folders = paths.filter(isFolder);
    this.files = paths.filter((path) => !this.folders.includes(path));
  }

  /** Resolves once the maps that are there now are in use. Throws if none can be. */
  async start(): Promise<void> {
    const missing = this.files.find((path) => !existsSync(path));
    if (missing !== undefined) throw new MilepostError('invalid_map', `There is no map at ${missing}.`);
    await this.scan();
    const { maps, refusals, closed } = this.atlas;
    if (maps.length === 0)
      throw refusals.size > 0
        ? new MilepostError('invalid_map', [...refusals.values()].join(' '))
        : noMapIn(this.paths);
    this.hasStarted = true;
    for (const [path, reason] of refusals) this.report({ action: 'refused', name: mapNameOf(path), path, reason });

    const poll = setInterval(() => void this.rescan(), POLL_MS).unref();
    closed.addEventListener('abort', () => {
      clearInterval(poll);
    });
    for (const folder of new Set(this.paths.map(folderOf))) this.listenTo(folder);
  }

  private listenTo(folder: string): void {
    const { closed, closureFile } = this.atlas;
    try {
      watch(folder, { persistent: false, signal: closed }, (_, name) => {
        if (name && !isPassingFile(name) && resolve(folder, name) !== closureFile) void this.rescan();
      }).on('error', () => undefined);
    } catch {
      // The system has run out of watches, and polling will do.
    }
  }

  private async rescan(): Promise<void> {
    this.isStale = true;
    if (this.isScanning) return;
    this.isScanning = true;
    while (this.isStale && !this.atlas.closed.aborted) {
      this.isStale = false;
      // A folder that cannot be read just now keeps its maps.
      await this.scan().catch(() => undefined);
    }
    this.isScanning = false;
  }

  private async scan(): Promise<void> {
    const listed = [...this.files, ...this.folders.flatMap((folder) => mapFilesIn(folder, this.atlas.closureFile))];
    const distinct = new Map([...listed, ...this.seen.keys()].map((path) => [resolve(path), path]));
    for (const path of distinct.values()) {
      const signature = signatureOf(path);
      let seen = this.seen.get(path);
      if (seen?.signature !== signature)
        this.seen.set(path, (seen = { signature, since: Date.now(), isHandled: false }));
      if (seen.isHandled) continue;
      const isSettled = !this.hasStarted || Date.now() - seen.since >= SETTLE_MS;
      if (signature !== GONE) seen.isHandled = await this.load(path, isSettled);
      else if (isSettled) await this.drop(path);
    }
  }

  /** False if it is to be tried again. */
  private async load(path: string, isSettled: boolean): Promise<boolean> {
    const name = mapNameOf(path);
    const holder = this.pathByName.get(name);
    const isTaken = holder !== undefined && holder !== path && existsSync(holder);
    try {
      if (isTaken) throw new Error(`${path} has the name of another map, "${name}". Rename one of them.`);
      const { leftOver } = await this.atlas.load(path);
      void leftOver.then(freeSoon);
    } catch (error) {
      if (!isSettled || this.atlas.closed.aborted) return false;
      this.atlas.refusals.set(path, messageOf(error));
      this.report({ action: 'refused', name, path, reason: messageOf(error) });
      return true;
    }
    this.atlas.refusals.delete(path);
    this.pathByName.set(name, path);
    this.report({ action: holder === undefined ? 'added' : 'replaced', name, path });
    return true;
  }

  /** A map that was asked for by its own path stays in use, and so does the last one. */
  private async drop(path: string): Promise<void> {
    const name = mapNameOf(path);
    this.atlas.refusals.delete(path);
    const heir = [...this.atlas.refusals.keys()].find((other) => mapNameOf(other) === name);
    if (heir !== undefined && (await this.load(heir, false))) return;
    if (this.pathByName.get(name) === path) {
      if (this.files.includes(path) || this.atlas.maps.length === 1) return;
      this.pathByName.delete(name);
      void this.atlas.remove(name).then(freeSoon, () => undefined);
      await this.atlas.speeds.between(() => undefined);
      this.report({ action: 'removed', name, path });
    }
    this.seen.delete(path);
  }

  private report(change: MapChange): void {
    // Later, so that a listener's error is its own.
    if (this.hasStarted)
      queueMicrotask(() => {
        this.onChange(change);
      });
  }
}

/** After the calls that still refer to the old map have returned. */
function freeSoon(): void {
  setTimeout(() => {
    collectGarbage();
  }, 100).unref();
}
