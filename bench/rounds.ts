/** One side of a comparison: answers a round's jobs and returns the milliseconds that each took. */
export type Side<Job> = (jobs: Job[]) => Promise<number[]> | number[];

export interface Timing {
  /** The mean time of a job in the median round. */
  milliseconds: number;
  p99: number;
}

export interface Plan {
  warmUpRounds: number;
  rounds: number;
}

export function quantile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 1))];
}

/** Gives every side the same fresh jobs in each round, and lets them take turns to go first. */
export async function race<Job>(
  sides: Side<Job>[],
  nextJobs: () => Job[],
  { warmUpRounds, rounds }: Plan,
): Promise<Timing[]> {
  const samples = sides.map((): number[][] => []);
  for (let round = 0; round < warmUpRounds + rounds; round++) {
    const jobs = nextJobs();
    for (let turn = 0; turn < sides.length; turn++) {
      const side = (round + turn) % sides.length;
      const times = await sides[side](jobs);
      if (round >= warmUpRounds) samples[side].push(times);
    }
  }
  return samples.map((side) => ({
    milliseconds: quantile(
      side.map((times) => times.reduce((sum, time) => sum + time) / times.length),
      0.5,
    ),
    p99: quantile(side.flat(), 0.99),
  }));
}

/** A side that does its jobs one after another. */
export function timeEach<Job>(work: (job: Job) => unknown): Side<Job> {
  return async (jobs) => {
    const times: number[] = [];
    for (const job of jobs) {
      const started = performance.now();
      const result = work(job);
      if (result instanceof Promise) await result;
      times.push(performance.now() - started);
    }
    return times;
  };
}
