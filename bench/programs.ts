// Runs and measures other processes. Memory and CPU time come from /proc, so the benchmark needs Linux.
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { type AddressInfo, connect, createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';

export const LOOPBACK = '127.0.0.1';
const MS_PER_CLOCK_TICK = 10;
const POLL_MS = 10;

export interface Usage {
  seconds: number;
  peakMegabytes: number;
}

function megabytes(pid: number | undefined, field: 'VmHWM' | 'VmRSS'): number {
  const status = readFileSync(`/proc/${String(pid)}/status`, 'utf8');
  return Number(new RegExp(`${field}:\\s*(\\d+)`).exec(status)?.[1] ?? 0) * 0.001024;
}

export async function run(program: string, args: string[]): Promise<Usage & { output: string }> {
  const started = performance.now();
  const child = spawn(program, args, { stdio: ['ignore', 'pipe', 'pipe'] });
  let output = '';
  let peakMegabytes = 0;
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk: Buffer) => (output += chunk.toString()));
  const poll = setInterval(() => {
    if (child.exitCode === null && child.signalCode === null)
      peakMegabytes = Math.max(peakMegabytes, megabytes(child.pid, 'VmHWM'));
  }, POLL_MS);
  const [status] = (await once(child, 'close').finally(() => {
    clearInterval(poll);
  })) as [number | null];
  if (status !== 0) throw new Error(`${program} failed: ${output.slice(-500)}`);
  return { seconds: (performance.now() - started) / 1000, peakMegabytes, output };
}

async function freePort(): Promise<number> {
  const probe = createServer().listen(0, LOOPBACK);
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  return port;
}

async function accepts(port: number): Promise<boolean> {
  const socket = connect(port, LOOPBACK);
  const outcome = await once(socket, 'connect').catch(() => undefined);
  socket.destroy();
  return outcome !== undefined;
}

export class Service {
  /** What it has printed since it started listening. */
  output = '';

  private constructor(
    private readonly child: ChildProcess,
    readonly port: number,
    readonly startSeconds: number,
  ) {
    child.stdout?.on('data', (chunk: Buffer) => (this.output += chunk.toString()));
  }

  static async start(program: string, argsFor: (port: string) => string[], env: object = {}): Promise<Service> {
    const port = await freePort();
    const started = performance.now();
    const child = spawn(program, argsFor(String(port)), {
      stdio: ['ignore', 'pipe', 'inherit'],
      env: { ...process.env, ...env },
    });
    const kill = (): boolean => child.kill();
    process.once('exit', kill);
    child.once('exit', () => process.off('exit', kill));
    while (!(await accepts(port))) {
      if (child.exitCode !== null || child.signalCode !== null) throw new Error(`${program} did not start`);
      await sleep(POLL_MS);
    }
    return new Service(child, port, (performance.now() - started) / 1000);
  }

  get residentMegabytes(): number {
    return megabytes(this.child.pid, 'VmRSS');
  }

  get cpuMilliseconds(): number {
    const fields = readFileSync(`/proc/${String(this.child.pid)}/stat`, 'utf8')
      .split(') ')[1]
      .split(' ');
    return (Number(fields[11]) + Number(fields[12])) * MS_PER_CLOCK_TICK;
  }

  async stop(): Promise<void> {
    this.child.kill('SIGKILL');
    await once(this.child, 'exit');
  }
}
