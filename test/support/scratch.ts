import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll } from 'vitest';

export const SAMPLE = fileURLToPath(new URL('../../data/helsinki.osm.pbf', import.meta.url));

const root = mkdtempSync(join(tmpdir(), 'milepost-test-'));
afterAll(() => rmSync(root, { recursive: true, force: true }));

/** A new, empty folder that is removed after the test file. */
export const scratchFolder = () => mkdtempSync(join(root, 'case-'));
