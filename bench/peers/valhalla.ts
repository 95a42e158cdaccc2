import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { run, type Usage } from '../programs.js';
import type { Trip } from '../trips.js';
import { peerFolder, requirePeer } from './npm-peer.js';

const PACKAGE = '@valhallajs/valhallajs';

interface Bindings {
  Actor: new (config: unknown) => { route(request: object): Promise<unknown> };
}

export class Valhalla {
  private readonly config: string;
  private readonly tiles: string;

  private constructor(
    private readonly home: string,
    folder: string,
  ) {
    this.config = join(folder, 'valhalla.json');
    this.tiles = join(folder, 'valhalla-tiles');
  }

  static find(folder: string): Valhalla | undefined {
    const home = peerFolder(PACKAGE);
    return home === undefined ? undefined : new Valhalla(home, folder);
  }

  get megabytes(): number {
    const files = readdirSync(this.tiles, { recursive: true, encoding: 'utf8' }).filter((name) =>
      name.endsWith('.gph'),
    );
    return files.reduce((sum, name) => sum + statSync(join(this.tiles, name)).size, 0) / 1e6;
  }

  /** Valhalla refuses some extracts, such as unsorted ones. */
  get hasTiles(): boolean {
    return existsSync(this.tiles) && this.megabytes > 0;
  }

  import(extract: string): Promise<Usage> {
    rmSync(this.tiles, { recursive: true, force: true });
    const options = ['--mjolnir-tile-dir', this.tiles, '--mjolnir-tile-extract', '', '--logging-type', ''];
    writeFileSync(this.config, execFileSync('python3', [join(this.home, 'valhalla_build_config'), ...options]));
    return run(join(this.home, process.platform, process.arch, 'valhalla_build_tiles'), ['-c', this.config, extract]);
  }

  /** In process, with the line and no directions. Resolves to whether there is a route. */
  router(): (trip: Trip) => Promise<boolean> {
    const actor = new (requirePeer(PACKAGE) as Bindings).Actor(JSON.parse(readFileSync(this.config, 'utf8')));
    return (locations) =>
      actor.route({ locations, costing: 'auto', directions_type: 'none' }).then(Boolean, () => false);
  }
}
