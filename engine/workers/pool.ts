import { createRequire } from 'node:module';
import { availableParallelism } from 'node:os';
import { Piscina } from 'piscina';
import { MilepostError } from '../errors.js';
import { type Outcome, valueOf } from './failure.js';
import type { Job, Setup } from './messages.js';
import { THREAD_FLAGS } from './thread-flags.js';

/** At least two, so that a small matrix need not wait for a large one. Each has metrics of its own, which takes memory. */
const [LEAST_THREADS, MOST_THREADS] = [2, 4];
const MOST_WAITING = 256;
/** An idle worker beyond the first gives its memory back after this long. */
const IDLE_MS = 300_000;

/** Threads for long queries, started as they are needed. */
export class Pool {
  private readonly threads: Piscina<Job, Outcome<Uint8Array[]>>;

  constructor(setup: Setup) {
    this.threads = new Piscina({
      filename: createRequire(import.meta.url).resolve('#worker'),
      workerData: setup,
      execArgv: THREAD_FLAGS,
      minThreads: 1,
      maxThreads: Math.min(Math.max(availableParallelism() - 1, LEAST_THREADS), MOST_THREADS),
      idleTimeout: IDLE_MS,
      recordTiming: false,
    });
  }

  async run(job: Job, signal?: AbortSignal): Promise<Uint8Array[]> {
    if (this.threads.queueSize >= MOST_WAITING) {
      throw new MilepostError('busy', `${MOST_WAITING} long queries are waiting already. Try again shortly.`);
    }
    return valueOf(await this.threads.run(job, { signal }));
  }

  close(): Promise<void> {
    return this.threads.destroy();
  }
}
