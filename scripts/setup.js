// Installs and builds what is missing, so that `npm start` and `npm test` work on a fresh clone.
// It runs before the compiler is there, so it is plain JavaScript.
import { spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';
import process from 'node:process';

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

function run(command) {
  const { status } = spawnSync(command, { shell: true, stdio: 'inherit' });
  if (status !== 0) process.exit(status ?? 1);
}

const isInstalled = changedAt('node_modules/.package-lock.json') >= changedAt('package-lock.json');
// Installing builds too, through the `prepare` script.
run(isInstalled ? 'npm run --silent build' : 'npm ci --include=dev');
