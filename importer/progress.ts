import type { OnProgress } from './read/osm.js';

/** Each phase's rough share of an import's time, in order. */
const SHARES = {
  'Reading ways': 20,
  'Reading nodes': 10,
  'Building roads': 10,
  'Building turns': 5,
  Ordering: 40,
  'Building the hierarchy': 7,
  Indexing: 5,
  Writing: 3,
};
const TOTAL = Object.values(SHARES).reduce((sum, share) => sum + share);

export interface Progress {
  phase: keyof typeof SHARES;
  /** Of the whole import, from 0 to 1. */
  done: number;
}

export class ProgressMeter {
  private begun = 0;

  constructor(private readonly listener: ((progress: Progress) => void) | undefined) {}

  begin(phase: Progress['phase']): OnProgress {
    const before = this.begun;
    this.begun += SHARES[phase];
    const report: OnProgress = (done) => this.listener?.({ phase, done: (before + done * SHARES[phase]) / TOTAL });
    report(0);
    return report;
  }
}
