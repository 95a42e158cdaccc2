/** A long job that yields wherever it can be paused. */
export type Work<Result = void> = Generator<undefined, Result, undefined>;

interface Job {
  work: Work<unknown>;
  resolve: (result: never) => void;
  reject: (error: unknown) => void;
}

/** About as long as a route takes, so a request that arrives during a slice hardly notices it. */
const SLICE_MS = 0.1;
const MOST_URGENT_SLICE_MS = 5;

/** Calls `step` for each range of `batch` indexes below `count`, pausing after each. */
export function* inBatches(count: number, batch: number, step: (start: number, end: number) => unknown): Work {
  for (let start = 0; start < count; start += batch) {
    step(start, Math.min(start + batch, count));
    yield;
  }
}

/** Does a job at once. */
export function finish<Result>(work: Work<Result>): Result {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
}

/** Runs long jobs in short slices between requests, taking turns among them. */
export class Background {
  /** Its jobs then take as long as the requests between them did, so that they end soon under any load. */
  isUrgent = false;
  private readonly jobs: Job[] = [];
  private nextSlice?: NodeJS.Immediate;
  private owedMs = 0;

  run<Result>(work: Work<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
      this.jobs.push({ work, resolve, reject });
      this.schedule();
    });
  }

  /** Lengthens the next slice, or the next `repay`. */
  owe(milliseconds: number): void {
    this.owedMs += milliseconds;
  }

  repay(): void {
    if (this.owedMs === 0) return;
    const deadline = performance.now() + this.owedMs;
    this.owedMs = 0;
    this.workWhile(() => performance.now() < deadline);
  }

  workWhile(isNeeded: () => boolean): void {
    while (this.jobs.length > 0 && isNeeded()) {
      const job = this.jobs.shift() as Job;
      try {
        const step = job.work.next();
        if (step.done) job.resolve(step.value as never);
        else this.jobs.push(job);
      } catch (error) {
        job.reject(error);
      }
    }
  }

  /** Fails the jobs that are still under way. */
  stop(): void {
    for (const job of this.jobs.splice(0)) job.reject(new Error('The map was closed.'));
  }

  private schedule(): void {
    if (this.nextSlice) return;
    const pausedAt = performance.now();
    this.nextSlice = setImmediate(() => {
      this.nextSlice = undefined;
      this.owe(SLICE_MS + (this.isUrgent ? Math.min(performance.now() - pausedAt, MOST_URGENT_SLICE_MS) : 0));
      this.repay();
      if (this.jobs.length > 0) this.schedule();
    });
  }
}
