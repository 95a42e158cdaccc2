import { join } from 'node:path';
import { MilepostError } from '../engine/errors.js';
import type { MapDocument } from '../engine/map/document.js';
import { ATTRIBUTION, type MapInfo, type RoadColumns, type TurnColumns } from '../engine/map/format.js';
import { type FactTables, Graph } from '../engine/map/graph.js';
import { Area, polygonsOfBbox } from './area.js';
import { Edges } from './build/edges.js';
import { findFragments } from './build/fragments.js';
import { packLabels } from './build/labels.js';
import { findPieces } from './build/pieces.js';
import { findPathRules } from './build/restriction-paths.js';
import { buildRoads, type Network } from './build/roads.js';
import { buildRunTree } from './build/run-tree.js';
import { buildTurns, type StateGraph } from './build/turns.js';
import { collect } from './collect/collect.js';
import { restoreIds } from './collect/editions.js';
import type { Restriction } from './collect/ways.js';
import { checkDestination, clearLeftovers } from './destination.js';
import { Job } from './job.js';
import { outOfMemory } from './limits.js';
import type { Settings } from './options.js';
import { contract } from './order/contract.js';
import { rankVertices } from './order/rank.js';
import { ProgressMeter } from './progress.js';
import { type Extract, ExtractOpener, fileNameOf } from './read/extract.js';
import { type ImportReport, listSkipped } from './report.js';
import { Regions } from './rules/regions.js';
import { MapWriter } from './write-map.js';

const EXTENSIONS = /(\.(osm|pbf|xml|json|gz|bz2))+$/i;
const MOST_NAMED_EXTRACTS = 3;

export function defaultPathFor(sources: string[]): string {
  const names = sources.map((source) => fileNameOf(source).replace(EXTENSIONS, '') || 'map');
  const name = names.length > MOST_NAMED_EXTRACTS ? `${names[0]}_and_${names.length - 1}_more` : names.join('_');
  return join('data', `${name}.db`);
}

function noRoads(extracts: Extract[], hasWays: boolean, isClipped: boolean): MilepostError {
  const subject = `${extracts.map(({ name }) => name).join(' and ')} hold${extracts.length > 1 ? '' : 's'} no drivable road`;
  const advice = !hasWays
    ? ', and no way at all. If it is a download, it may have been cut off'
    : isClipped
      ? ' inside the clip. A bbox is west, south, east and north, and GeoJSON has longitude first'
      : '. Choose an extract with streets in it, and with their nodes';
  return new MilepostError('invalid_extract', `${subject}${advice}.`);
}

// Each step is a function of its own, and writes what it finishes, so that what later steps do not need can be freed.
class Import {
  constructor(
    private readonly extracts: Extract[],
    private readonly settings: Settings,
    private readonly job: Job,
    private readonly writer: MapWriter,
  ) {}

  async run(): Promise<MapInfo> {
    const { roads, turns, facts, bbox } = await this.rank();
    await this.job.begin('Building the hierarchy');
    this.writer.add(contract(turns));
    await this.job.begin('Indexing');
    this.writer.add({ roadIsFragment: findFragments(new Graph(roads, turns, facts)) });
    const info = this.describe(roads, turns, facts, bbox);
    this.writer.add({ documentBytes: Buffer.from(JSON.stringify({ info, ...facts } satisfies MapDocument)) });
    return info;
  }

  private async readRoads(): Promise<{ network: Network; restrictions: Restriction[] }> {
    const { job, settings } = this;
    const polygons = settings.bbox ? polygonsOfBbox(settings.bbox) : settings.polygon;
    const { ways, nodes, hasWays } = await collect(job, this.extracts, polygons && new Area(polygons));
    await job.crew.dismiss();
    await job.begin('Building roads');
    const pieces = findPieces(ways, nodes, job.tally);
    if (pieces.way.length === 0) throw noRoads(this.extracts, hasWays, polygons !== undefined);
    await job.pause();
    const network = buildRoads(pieces, ways, nodes, new Regions(settings));
    job.limits.check({ wayNodes: ways.nodeCount, roads: network.roads.roadWay.length, labels: 0 });
    this.writer.add(packLabels(ways.labels, network));
    return { network, restrictions: ways.readRestrictions() };
  }

  private async connect(): Promise<{ roads: RoadColumns; states: StateGraph; facts: FactTables }> {
    const { network, restrictions } = await this.readRoads();
    const { roads, roadFacts, pointNode } = network;
    await this.job.begin('Building turns');
    const edges = new Edges(network);
    const states = buildTurns(network, edges, findPathRules(restrictions, network, edges, this.job.tally));
    if (this.extracts.length > 1) for (const ids of [roads.roadWay, pointNode]) restoreIds(ids);
    await this.job.pause();
    this.writer.add({ ...roads, pointNode });
    return { roads, states, facts: { roadFacts, turnFacts: states.facts } };
  }

  private index(roads: RoadColumns): MapInfo['bbox'] {
    const { columns, bbox } = buildRunTree(roads);
    this.writer.add(columns);
    return bbox;
  }

  private async rank(): Promise<{ roads: RoadColumns; turns: TurnColumns; facts: FactTables; bbox: MapInfo['bbox'] }> {
    const { roads, states, facts } = await this.connect();
    await this.job.pause();
    const bbox = this.index(roads);
    const { turns, treeParent } = await rankVertices(states, roads, this.job);
    this.writer.add({ ...turns, treeParent });
    return { roads, turns, facts, bbox };
  }

  private describe(roads: RoadColumns, turns: TurnColumns, { roadFacts }: FactTables, bbox: MapInfo['bbox']): MapInfo {
    const { extracts } = this;
    return {
      source: extracts.map(({ name }) => fileNameOf(name)).join(', '),
      // The oldest, which is how stale the map may be.
      dataDate:
        extracts
          .flatMap(({ dataDate }) => dataDate ?? [])
          .sort()
          .at(0) ?? null,
      importedAt: new Date().toISOString(),
      attribution: ATTRIBUTION,
      bbox,
      countries: [...new Set(roadFacts.flatMap(({ country }) => country || []))].sort(),
      timeZones: [...new Set(roadFacts.map(({ timeZone }) => timeZone))].sort(),
      junctions: roads.firstExit.length - 1,
      roads: roads.roadWay.length,
      roadKilometers: Math.round(roads.roadLengthMeters.reduce((sum, meters) => sum + meters, 0)) / 1000,
      turns: turns.turnHead.length,
    };
  }
}

export async function importMap(sources: string[], settings: Settings): Promise<ImportReport> {
  const started = performance.now();
  const path = settings.out ?? defaultPathFor(sources);
  const opener = new ExtractOpener(checkDestination(path), settings.signal);
  const meter = new ProgressMeter(settings.onProgress, settings.signal);
  let job: Job | undefined;
  let writer: MapWriter | undefined;
  try {
    const extracts: Extract[] = [];
    for (const source of sources) extracts.push(await opener.open(source, meter.beginTransfer(sources.length)));
    const notices = clearLeftovers(path);
    job = new Job(extracts, settings, meter);
    writer = new MapWriter(path);
    writer.begin();
    const info = await new Import(extracts, settings, job, writer).run();
    (await job.begin('Writing'))(1);
    const bytes = writer.finish();
    const seconds = Math.round(performance.now() - started) / 1000;
    return { path, bytes, seconds, info, kept: job.tally.kept, skipped: listSkipped(job.tally), notices };
  } catch (error) {
    throw error instanceof RangeError && error.message.includes('allocation failed') ? outOfMemory() : error;
  } finally {
    // Workers first: they may still be reading the files.
    await job?.crew.dismiss();
    writer?.discard();
    opener.close();
  }
}
