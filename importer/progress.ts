/** Each phase's rough share of an import's time, in order. An import leaves out those that it has no need of. */
const SHARES = {
  Clipping: 0,
  'Reading ways': 18,
  Merging: 0,
  'Reading nodes': 7,
  'Building roads': 17,
  'Building turns': 8,
  Ordering: 32,
  'Building the hierarchy': 10,
  Indexing: 4,
  Writing: 4,
};
const TOTAL = Object.values(SHARES).reduce((sum, share) => sum + share);
/** Of an import whose extracts must all be downloaded or converted first. */
const TRANSFER_SHARE = 0.5;

export type Phase = keyof typeof SHARES;

export interface Progress {
  phase: Phase | 'Downloading' | 'Converting';
  /** Of the whole import, from 0 to 1. */
  done: number;
  /** Of the extract that is being downloaded or converted. A server may not say how large it is. */
  bytes?: number;
  totalBytes?: number;
}

/** Takes a fraction from 0 to 1. */
export type OnProgress = (done: number) => void;
export type OnTransfer = (phase: 'Downloading' | 'Converting', bytes: number, totalBytes: number | undefined) => void;

export class ProgressMeter {
  private transferred = 0;
  private begun = 0;

  constructor(
    private readonly listener: ((progress: Progress) => void) | undefined,
    private readonly signal: AbortSignal | undefined,
  ) {}

  beginTransfer(extractCount: number): OnTransfer {
    const before = this.transferred;
    return (phase, bytes, totalBytes) => {
      this.transferred = before + (Math.min(bytes / (totalBytes ?? Infinity), 1) * TRANSFER_SHARE) / extractCount;
      this.listener?.({ phase, done: this.transferred, bytes, totalBytes });
    };
  }

  /** A report throws once the import has been cancelled. */
  begin(phase: Phase): OnProgress {
    const before = this.begun;
    this.begun += SHARES[phase];
    const report: OnProgress = (done) => {
      this.signal?.throwIfAborted();
      const left = 1 - (before + done * SHARES[phase]) / TOTAL;
      this.listener?.({ phase, done: Math.max(1 - left * (1 - this.transferred), this.transferred) });
    };
    report(0);
    return report;
  }
}
