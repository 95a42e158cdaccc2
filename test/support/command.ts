// Runs the built command, which `npm test` brings up to date first.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';

export const CLI = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));
const environment = (env) => ({ ...process.env, LC_ALL: 'C', MILEPOST_TOKEN: '', ...env });

export function runCommand(args, cwd, env) {
  return spawnSync(process.execPath, [CLI, ...args], { cwd, encoding: 'utf8', timeout: 50_000, env: environment(env) });
}

/** Resolves to the process and the URL in the first line that it prints with `prefix`. */
export async function startServer(args, cwd, prefix = 'Serving', env) {
  const child = spawn(process.execPath, [CLI, ...args, '--port', '0'], { cwd, env: environment(env) });
  const exited = once(child, 'exit');
  onTestFinished(() => child.kill() && exited);
  for await (const line of createInterface(child.stdout)) {
    if (line.startsWith(prefix)) return { child, exited, url: /http\S+/.exec(line)[0] };
  }
  throw new Error('The server did not start');
}
