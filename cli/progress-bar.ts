import { SingleBar } from 'cli-progress';

/** Draws nothing unless standard error is a terminal. */
export class ProgressBar {
  // It leaves the terminal's modes alone, in case of Ctrl-C.
  private readonly bar = new SingleBar({
    format: '{bar} {percentage}% {phase}',
    barsize: 30,
    clearOnComplete: true,
    linewrap: true,
  });

  /** `done` is from 0 to 1. */
  show(done: number, phase: string): void {
    if (!process.stderr.isTTY) return;
    if (!this.bar.isActive) this.bar.start(1, done, { phase });
    this.bar.update(done, { phase });
    // The bar redraws on a timer, which cannot fire while the work keeps the thread busy.
    this.bar.render();
  }

  /** Frees the line for other text, until the next `show`. */
  clear(): void {
    this.bar.stop();
  }
}
