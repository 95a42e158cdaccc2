import { statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { MilepostError } from '../engine/errors.js';
import { ATTRIBUTION, type MapInfo } from '../engine/map/format.js';
import { Graph } from '../engine/map/graph.js';
import type { MapDocument } from '../engine/map/document.js';
import { NodeCollector } from './build/collect-nodes.js';
import { type Restriction, WayCollector } from './build/collect-ways.js';
import { Edges } from './build/edges.js';
import { findFragments } from './build/fragments.js';
import { packLabels } from './build/labels.js';
import { findPieces } from './build/pieces.js';
import { findPathRules } from './build/restriction-paths.js';
import { buildRoads, type Network } from './build/roads.js';
import { buildRunTree } from './build/run-tree.js';
import { buildTurns } from './build/turns.js';
import { contract } from './order/contract.js';
import { rankVertices } from './order/rank.js';
import { type Progress, ProgressMeter } from './progress.js';
import type { OsmSource } from './read/osm.js';
import { PbfSource } from './read/pbf.js';
import { type ImportReport, listSkipped, Tally } from './report.js';
import { checkDestination, writeMap } from './write-map.js';

export type { ImportReport };

export interface ImportOptions {
  /** The map file to write. Default: `data/<name>.db`. */
  out?: string;
  onProgress?: (progress: Progress) => void;
}

interface Contents {
  network: Network;
  restrictions: Restriction[];
  labels: ReturnType<typeof packLabels>;
}

/** Undefined if the extract has no road. The raw ways and nodes are not kept beyond this. */
async function readContents(source: OsmSource, tally: Tally, meter: ProgressMeter): Promise<Contents | undefined> {
  const ways = new WayCollector(tally);
  await source.readWays(ways, meter.begin('Reading ways'));
  const nodes = new NodeCollector(ways.nodeIds.view(), tally);
  await source.readNodes(nodes, meter.begin('Reading nodes'));
  meter.begin('Building roads');
  const pieces = findPieces(ways, nodes, tally);
  if (pieces.way.length === 0) return undefined;
  const network = buildRoads(pieces, ways, nodes);
  return { network, restrictions: ways.restrictions, labels: packLabels(ways.labels, network) };
}

export async function importMap(extract: string, options: ImportOptions = {}): Promise<ImportReport> {
  const started = performance.now();
  const path = options.out ?? join('data', `${basename(extract).replace(/(\.osm)?(\.pbf)?$/i, '')}.db`);
  checkDestination(path);
  const tally = new Tally();
  const meter = new ProgressMeter(options.onProgress);
  const source = new PbfSource(extract);
  const contents = await readContents(source, tally, meter);
  if (!contents)
    throw new MilepostError(
      'invalid_extract',
      `${extract} holds no drivable road. Choose an extract with streets in it.`,
    );
  const { network, restrictions, labels } = contents;
  const { roads, roadFacts, pointNode } = network;

  meter.begin('Building turns');
  const edges = new Edges(network);
  const states = buildTurns(network, edges, findPathRules(restrictions, network, edges, tally));
  const { turns, treeParent } = rankVertices(states, roads, meter.begin('Ordering'));
  meter.begin('Building the hierarchy');
  const arcs = contract(turns);
  meter.begin('Indexing');
  const facts = { roadFacts, turnFacts: states.facts };
  const roadIsFragment = findFragments(new Graph(roads, turns, facts));
  const runs = buildRunTree(roads);

  const finish = meter.begin('Writing');
  const info: MapInfo = {
    source: basename(extract),
    dataDate: source.dataDate,
    importedAt: new Date().toISOString(),
    attribution: ATTRIBUTION,
    bbox: runs.bbox,
    countries: [...new Set(roadFacts.flatMap(({ country }) => country || []))].sort(),
    timeZones: [...new Set(roadFacts.map(({ timeZone }) => timeZone))].sort(),
    junctions: roads.firstExit.length - 1,
    roads: roads.roadWay.length,
    roadKilometers: Math.round(roads.roadLengthMeters.reduce((sum, meters) => sum + meters, 0)) / 1000,
    turns: turns.turnHead.length,
  };
  const documentBytes = Buffer.from(JSON.stringify({ info, ...facts } satisfies MapDocument));
  writeMap(path, {
    documentBytes,
    ...roads,
    ...turns,
    ...runs.columns,
    roadIsFragment,
    ...labels,
    treeParent,
    ...arcs,
    pointNode,
  });
  finish(1);

  const seconds = Math.round(performance.now() - started) / 1000;
  return { path, bytes: statSync(path).size, seconds, info, kept: tally.kept, skipped: listSkipped(tally) };
}
