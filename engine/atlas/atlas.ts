import { Background, finish } from '../background.js';
import { ClosureState } from '../closures/closure-state.js';
import { ClosureStore } from '../closures/store.js';
import { MapFile } from '../map/map-file.js';
import type { NamedVehicles } from '../queries/vehicle-request.js';
import { LiveSpeeds } from '../speeds/speeds.js';
import { OpenMap } from './open-map.js';

/** The maps in use, and what they share: the closures and the live speeds. */
export class Atlas {
  /** The largest first. It is replaced, and never changed, so a request sees one set of maps. */
  maps: readonly OpenMap[] = [];
  /** By path: why a file is not in use. */
  readonly refusals = new Map<string, string>();
  readonly state: ClosureState;
  readonly speeds: LiveSpeeds;
  /** For work that belongs to no one map. */
  readonly background = new Background();
  private readonly closing = new AbortController();

  constructor(
    readonly closureFile: string,
    private readonly vehicles: NamedVehicles,
    mayGainMaps: boolean,
  ) {
    this.state = new ClosureState(new ClosureStore(closureFile));
    this.speeds = new LiveSpeeds(() => this.maps.map(({ engine }) => engine), mayGainMaps);
  }

  get closed(): AbortSignal {
    return this.closing.signal;
  }

  /** Reads no more than a first route needs. */
  open(path: string): void {
    const file = new MapFile(path);
    try {
      const map = new OpenMap(file, this.closureFile, this.vehicles);
      finish(this.state.attach(map.engine.layer));
      this.replace(map.name, map);
    } catch (error) {
      file.close();
      throw error;
    }
  }

  /**
   * Reads and checks a whole map between requests, and puts it in use once it can answer at full speed.
   * Resolves to the end of the work that this leaves: its last weights, and the jobs on the map that it replaces.
   */
  async load(path: string): Promise<{ leftOver: Promise<unknown> }> {
    const file = new MapFile(path);
    const background = new Background();
    const stop = (): void => {
      background.stop();
    };
    let map: OpenMap | undefined;
    this.closed.addEventListener('abort', stop);
    try {
      background.isUrgent = true;
      await background.run(file.readAll());
      const { name, engine } = (map = new OpenMap(file, this.closureFile, this.vehicles, background));
      await background.run(this.state.attach(engine.layer));
      await engine.searches.prepareInBackground();
      engine.map.prepare();
      const loaded = map;
      const old = await this.speeds.carryOver(engine, () => this.replace(name, loaded));
      background.isUrgent = false;
      return { leftOver: Promise.allSettled([old?.retire(), engine.searches.prepareFloor()]) };
    } catch (error) {
      if (map) this.state.detach(map.engine.layer);
      stop();
      file.close();
      throw error;
    } finally {
      this.closed.removeEventListener('abort', stop);
    }
  }

  async remove(name: string): Promise<void> {
    await (await this.speeds.between(() => this.replace(name)))?.retire();
  }

  close(): void {
    this.closing.abort(new Error('The map was closed.'));
    for (const map of this.maps) void map.close();
    this.background.stop();
    this.state.close();
  }

  /** Returns the map that had the name. */
  private replace(name: string, map?: OpenMap): OpenMap | undefined {
    this.closed.throwIfAborted();
    const old = this.maps.find((other) => other.name === name);
    if (old) this.state.detach(old.engine.layer);
    this.maps = [...this.maps.filter((other) => other !== old), ...(map ? [map] : [])].sort(
      (a, b) => b.engine.map.info.roads - a.engine.map.info.roads || (a.name < b.name ? -1 : 1),
    );
    return old;
  }
}
