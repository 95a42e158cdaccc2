import { parse } from 'node:path';
import type { Background } from '../background.js';
import type { MapFile } from '../map/map-file.js';
import { type OpenEngine, openEngine } from '../open-engine.js';
import type { NamedVehicles } from '../queries/vehicle-request.js';
import type { Job } from '../workers/messages.js';
import type { Pool } from '../workers/pool.js';

export const mapNameOf = (path: string): string => parse(path).name;

/** One map file, its engine and its worker threads. */
export class OpenMap {
  readonly name: string;
  readonly engine: OpenEngine;
  private pool?: Promise<Pool>;
  private readonly jobs = new Set<Promise<unknown>>();

  constructor(
    private readonly file: MapFile,
    private readonly closureFile: string,
    vehicles: NamedVehicles,
    background?: Background,
  ) {
    this.name = mapNameOf(file.path);
    this.engine = openEngine(file, vehicles, background);
  }

  async inWorker(work: Omit<Job, 'traffic'>, signal?: AbortSignal): Promise<Uint8Array[]> {
    const job = (this.pool ??= this.startPool()).then((threads) =>
      threads.run({ ...work, traffic: this.engine.searches.traffic }, signal),
    );
    this.jobs.add(job);
    return job.finally(() => this.jobs.delete(job));
  }

  /** Lets the jobs under way finish first. */
  async retire(): Promise<void> {
    await Promise.allSettled(this.jobs);
    await this.close();
  }

  /** Resolves once the threads have ended. All else is closed at once. */
  async close(): Promise<void> {
    this.engine.background.stop();
    this.file.close();
    await this.pool?.then((threads) => threads.close()).catch(() => undefined);
  }

  private async startPool(): Promise<Pool> {
    const { Pool } = await import('../workers/pool.js');
    const { name, closureFile, engine, file } = this;
    engine.map.loadHierarchy();
    return new Pool({ name, columns: file.loaded, closureFile, vehicles: engine.vehicles });
  }
}
