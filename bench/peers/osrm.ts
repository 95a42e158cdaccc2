import { copyFileSync, existsSync, mkdirSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Point } from '../../engine/queries/requests.js';
import { LOOPBACK, run, Service, type Usage } from '../programs.js';
import type { Trip } from '../trips.js';

export class Osrm {
  private readonly data: string;

  private constructor(
    private readonly programs: string,
    private readonly folder: string,
  ) {
    this.data = join(folder, 'peer.osrm');
  }

  static find(folder: string): Osrm | undefined {
    return process.env.OSRM_BIN ? new Osrm(process.env.OSRM_BIN, folder) : undefined;
  }

  static path([from, to]: Trip, withLine: boolean): string {
    const overview = withLine ? 'full&geometries=geojson' : 'false';
    return `/route/v1/driving/${from.lon},${from.lat};${to.lon},${to.lat}?generate_hints=false&overview=${overview}`;
  }

  static tablePath(points: Point[]): string {
    const places = points.map(({ lat, lon }) => `${lon},${lat}`).join(';');
    return `/table/v1/driving/${places}?generate_hints=false&annotations=duration,distance`;
  }

  /** Extract, partition and customize: the quickest way to a map that OSRM can serve. The memory is extract's. */
  async import(extract: string): Promise<Usage> {
    const link = join(this.folder, 'peer.osm.pbf');
    rmSync(link, { force: true });
    symlinkSync(resolve(extract), link);
    const extracted = await this.run('extract', ['--profile', this.profile(), link]);
    const partitioned = await this.run('partition', [this.data]);
    const customized = await this.run('customize', [this.data]);
    return {
      seconds: extracted.seconds + partitioned.seconds + customized.seconds,
      peakMegabytes: extracted.peakMegabytes,
    };
  }

  async contract(): Promise<void> {
    await this.run('contract', [this.data]);
  }

  /** The seconds that new weights take, on a copy so that the other measures keep the map as it was. */
  async customize(speedFile: string): Promise<number> {
    const copy = join(this.folder, 'osrm-copy');
    mkdirSync(copy, { recursive: true });
    const files = readdirSync(this.folder).filter((name) => name.startsWith('peer.osrm'));
    for (const name of files) copyFileSync(join(this.folder, name), join(copy, name));
    const { seconds } = await this.run('customize', ['--segment-speed-file', speedFile, join(copy, 'peer.osrm')]);
    rmSync(copy, { recursive: true });
    return seconds;
  }

  serve(algorithm: 'CH' | 'MLD'): Promise<Service> {
    const args = (port: string): string[] => [
      '--algorithm',
      algorithm,
      '--ip',
      LOOPBACK,
      '--port',
      port,
      '--verbosity',
      'NONE',
      '--max-table-size',
      '1000',
      this.data,
    ];
    return Service.start(join(this.programs, 'osrm-routed'), args, { DISABLE_ACCESS_LOGGING: '1' });
  }

  private run(program: string, args: string[]): Promise<Usage> {
    return run(join(this.programs, `osrm-${program}`), args);
  }

  private profile(): string {
    const candidates = ['../profiles', '../share/osrm/profiles'].map((folder) =>
      join(this.programs, folder, 'car.lua'),
    );
    const profile = process.env.OSRM_PROFILE ?? candidates.find((path) => existsSync(path));
    if (!profile) throw new Error("Set OSRM_PROFILE to OSRM's car.lua.");
    return profile;
  }
}
