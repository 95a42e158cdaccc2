import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { expect, test } from 'vitest';
import { THREAD_FLAGS } from '../engine/workers/thread-flags.js';
import { scratchFolder } from './support/scratch.js';

test('a thread cannot require an ES module, where stopping it could abort the process', async () => {
  const module = join(scratchFolder(), 'module.mjs');
  writeFileSync(module, 'export {}');
  const worker = new Worker(`require(${JSON.stringify(module)})`, { eval: true, execArgv: THREAD_FLAGS });
  await expect(once(worker, 'exit')).rejects.toMatchObject({ code: 'ERR_REQUIRE_ESM' });
});
