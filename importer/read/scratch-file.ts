import { randomUUID } from 'node:crypto';
import { openSync, unlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { writing } from '../destination.js';

/** A file with no name, so that nothing is left of it however the import ends. */
export class ScratchFile {
  readonly descriptor: number;
  length = 0;
  private readonly label: string;

  constructor(folder: string) {
    this.label = `a temporary file in ${folder}`;
    const path = join(folder, `.milepost-${randomUUID()}`);
    this.descriptor = writing(this.label, () => openSync(path, 'wx+', 0o600));
    unlinkSync(path);
  }

  append(bytes: Uint8Array): void {
    writing(this.label, () => {
      writeFileSync(this.descriptor, bytes);
    });
    this.length += bytes.length;
  }
}
