import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Point } from '../../engine/queries/requests.js';
import { run, type Usage } from '../programs.js';
import type { Truck } from '../trips.js';
import { peerFolder, requirePeer } from './npm-peer.js';

const PACKAGE = '@valhallajs/valhallajs';

interface Bindings {
  Actor: new (config: unknown) => Record<keyof Queries, (request: object) => Promise<unknown>>;
}

interface Queries {
  route: (points: Point[], truck?: Truck) => Promise<unknown>;
  matrix: (points: Point[], truck: Truck) => Promise<unknown>;
  isochrone: (point: Point, minutes: number) => Promise<unknown>;
}

function costing(given?: Truck): object {
  if (!given) return { costing: 'auto' };
  const { height, width, length, weight, axleLoad, topSpeed } = given;
  const truck = { height, width, length, weight, axle_load: axleLoad, top_speed: topSpeed && Math.round(topSpeed) };
  return { costing: 'truck', costing_options: { truck } };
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

  /** In process. A route has its line and no directions, and one that does not exist is no fault. */
  open(): Queries {
    const actor = new (requirePeer(PACKAGE) as Bindings).Actor(this.unlimitedConfig());
    return {
      route: (locations, truck) =>
        actor.route({ locations, ...costing(truck), directions_type: 'none' }).catch(() => undefined),
      matrix: (points, truck) => actor.matrix({ sources: points, targets: points, ...costing(truck), verbose: false }),
      isochrone: (point, time) =>
        actor.isochrone({ locations: [point], ...costing(), contours: [{ time }], polygons: true }),
    };
  }

  /** By default it refuses a matrix of over 2,500 cells or 400 km. */
  private unlimitedConfig(): unknown {
    const config = JSON.parse(readFileSync(this.config, 'utf8')) as { service_limits: { truck: object } };
    Object.assign(config.service_limits.truck, { max_matrix_location_pairs: 1e6, max_matrix_distance: 2e6 });
    return config;
  }
}
