import { availableParallelism } from 'node:os';
import { setImmediate } from 'node:timers/promises';
import { collectGarbage } from '../engine/memory.js';
import { Limits } from './limits.js';
import type { Settings } from './options.js';
import type { OnProgress, Phase, ProgressMeter } from './progress.js';
import type { Extract } from './read/extract.js';
import { Tally } from './report.js';
import { Crew } from './threads/crew.js';

/** Below this, starting and warming up threads takes longer than they save, and memory is no concern. */
export const LARGE_BYTES = 8e6;
/** More would wait for the thread that merges their work. */
const MOST_THREADS = 8;

/** What the steps of one import share. */
export class Job {
  readonly tally = new Tally();
  readonly extractBytes: number;
  readonly crew: Crew;
  readonly limits: Limits;

  constructor(
    extracts: Extract[],
    { threads, maxMemoryMegabytes }: Settings,
    private readonly meter: ProgressMeter,
  ) {
    this.extractBytes = extracts.flatMap(({ blocks }) => blocks).reduce((sum, { length }) => sum + length, 0);
    this.crew = new Crew(threads ?? (this.isLarge ? Math.min(availableParallelism(), MOST_THREADS) : 1));
    this.limits = new Limits(maxMemoryMegabytes);
  }

  private get isLarge(): boolean {
    return this.extractBytes > LARGE_BYTES;
  }

  /** Between steps: frees what the last one left, and lets the event loop turn, so that a cancellation is heard. */
  async pause(): Promise<void> {
    if (this.isLarge) collectGarbage();
    await setImmediate();
  }

  async begin(phase: Phase): Promise<OnProgress> {
    await this.pause();
    return this.meter.begin(phase);
  }
}
