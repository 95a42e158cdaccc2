import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';

/** Where a package is in the folder that `PEERS` names, if it is there. Peers are never dependencies of the project. */
export function peerFolder(name: string): string | undefined {
  const folder = process.env.PEERS && resolve(process.env.PEERS, 'node_modules', name);
  return folder && existsSync(folder) ? folder : undefined;
}

export function requirePeer(name: string): unknown {
  const folder = peerFolder(name);
  return folder && createRequire(`${folder}/`)(name);
}
