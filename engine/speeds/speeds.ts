import { MilepostError } from '../errors.js';
import { takingTurns } from '../in-turn.js';
import type { OpenEngine } from '../open-engine.js';
import { validate } from '../queries/validate.js';
import { readTime } from '../time.js';
import { MOST_TTL_SECONDS, type Speeds, type SpeedsReport, type SpeedsRequest, speedsRequest } from './api.js';
import { speedsBySegment } from './segment-csv.js';
import { SpeedTable, speedsByWay } from './speed-table.js';

interface Update {
  id: number;
  speeds: unknown[];
  csv: Uint8Array | undefined;
  expiresAt: number;
}

async function tableFor(engine: OpenEngine, { speeds, csv }: Update, isRowApplied?: Uint8Array): Promise<SpeedTable> {
  const { map, searches, background } = engine;
  const table = new SpeedTable(map, isRowApplied);
  await background.run(
    csv ? speedsBySegment(map, searches.usual.of('time'), csv, table) : speedsByWay(map, speeds, table),
  );
  return table;
}

async function apply({ searches }: OpenEngine, { id, expiresAt }: Update, table: SpeedTable): Promise<void> {
  if (table.isEmpty) searches.useTraffic(undefined);
  else await searches.setTraffic({ id, msPerMeter: table.msPerMeter, expiresAt });
}

/** The live speeds of all the maps in use. */
export class LiveSpeeds implements Speeds {
  /** Runs a change of maps between updates, so that none misses one. */
  readonly between = takingTurns();
  private updateCount = 0;
  private current?: Update;
  private expiry?: NodeJS.Timeout;

  /** An update can be large, so it is held only if there may be a map to carry it over to. */
  constructor(
    private readonly engines: () => OpenEngine[],
    private readonly mayGainMaps: boolean,
  ) {}

  set(request: SpeedsRequest): Promise<SpeedsReport> {
    return this.between(() => this.replace(request));
  }

  clear(): Promise<void> {
    return this.between(() => {
      this.hold(undefined);
      for (const { searches } of this.engines()) searches.useTraffic(undefined);
    });
  }

  /** Gives a map the speeds in force, and then has `putInUse` run before they can change. */
  carryOver<Result>(engine: OpenEngine, putInUse: () => Result): Promise<Result> {
    return this.between(async () => {
      const { current } = this;
      if (current) await apply(engine, current, await tableFor(engine, current));
      return putInUse();
    });
  }

  private hold(update: Update | undefined): void {
    clearTimeout(this.expiry);
    this.current = update;
    if (update) this.expiry = setTimeout(() => (this.current = undefined), update.expiresAt - Date.now()).unref();
  }

  private async replace(request: SpeedsRequest): Promise<SpeedsReport> {
    const engines = this.engines();
    const { speeds = [], csv, ttlSeconds, expiresAt } = validate(speedsRequest, request);
    const expiry = expiresAt
      ? readTime('expiresAt', expiresAt, engines[0].map.info.timeZones[0], true)
      : Date.now() + 1000 * ttlSeconds;
    if (expiry <= Date.now() || expiry > Date.now() + 1000 * MOST_TTL_SECONDS) {
      throw new MilepostError('invalid_request', 'expiresAt: Give a time in the future, within a week.');
    }
    const bytes = typeof csv === 'string' ? Buffer.from(csv) : csv;
    const update = { id: ++this.updateCount, speeds, csv: bytes, expiresAt: expiry };
    const isRowApplied = engines.length > 1 ? new Uint8Array((bytes ?? speeds).length + 1) : undefined;
    const tables: SpeedTable[] = [];
    for (const engine of engines) tables.push(await tableFor(engine, update, isRowApplied));
    const { report } = tables[tables.length - 1];
    if (report.applied === 0) {
      const first = report.notApplied.map(({ where, reason }) => `In ${where}: ${reason}`).at(0);
      throw new MilepostError(
        'invalid_request',
        `No speed could be applied, so nothing was changed. ${first ?? 'There are none.'}`,
      );
    }
    for (const [index, engine] of engines.entries()) await apply(engine, update, tables[index]);
    if (this.mayGainMaps) this.hold(update);
    return { ...report, expiresAt: new Date(expiry).toISOString() };
  }
}
