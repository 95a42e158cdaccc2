import { createRequire } from 'node:module';
import type { Piscina } from 'piscina';
import { type Outcome, valueOf } from '../../engine/workers/failure.js';
import { THREAD_FLAGS } from '../../engine/workers/thread-flags.js';
import { type Call, runTask, type Tasks } from './tasks.js';

/** Blocks under way for each thread, so that none waits for the disk, for zlib or for the thread that merges. */
const AHEAD = 4;

/** Runs tasks on worker threads or, with one thread, on this. */
export class Crew {
  private pool?: Promise<Piscina<Call, Outcome<unknown>>>;

  constructor(readonly threads: number) {}

  async run<Name extends keyof Tasks>(
    name: Name,
    ...args: Parameters<Tasks[Name]>
  ): Promise<Awaited<ReturnType<Tasks[Name]>>> {
    const call = { name, args };
    const result =
      this.threads > 1 ? valueOf(await (await (this.pool ??= this.start())).run(call)) : await runTask(call);
    return result as Awaited<ReturnType<Tasks[Name]>>;
  }

  async *inOrder<Input, Result>(inputs: Input[], task: (input: Input) => Promise<Result>): AsyncGenerator<Result> {
    const pending: Promise<Result>[] = [];
    let next = 0;
    while (next < inputs.length || pending.length > 0) {
      while (next < inputs.length && pending.length < AHEAD * this.threads) {
        const result = task(inputs[next++]);
        // A failure is thrown when its turn comes, and must not count as unhandled before then.
        result.catch(() => undefined);
        pending.push(result);
      }
      yield await (pending.shift() as Promise<Result>);
    }
  }

  /** Ends the workers, which frees all that they hold. A later task starts new ones. */
  async dismiss(): Promise<void> {
    const { pool } = this;
    this.pool = undefined;
    await (await pool)?.destroy();
  }

  private async start(): Promise<Piscina<Call, Outcome<unknown>>> {
    const { Piscina } = await import('piscina');
    return new Piscina({
      filename: createRequire(import.meta.url).resolve('#import-worker'),
      execArgv: THREAD_FLAGS,
      minThreads: this.threads,
      maxThreads: this.threads,
      recordTiming: false,
    });
  }
}
