// The passes over the extracts. Ways come first, so that only the nodes of roads need be kept.
import type { Area } from '../area.js';
import type { Job } from '../job.js';
import type { Phase } from '../progress.js';
import type { Extract } from '../read/extract.js';
import type { BlockJob } from '../threads/tasks.js';
import type { Editions } from './editions.js';
import { marksFor } from './marks.js';
import { NodeIndex } from './node-index.js';
import { NodeCollector } from './nodes.js';
import { WayCollector } from './ways.js';

export interface Collected {
  ways: WayCollector;
  nodes: NodeCollector;
  /** Roads or not. */
  hasWays: boolean;
}

/** From the oldest. Unless all give their date, the order in which they were named decides. */
function byAge(extracts: Extract[]): Extract[] {
  if (extracts.some(({ dataDate }) => dataDate === null)) return extracts;
  return extracts.toSorted((a, b) => Date.parse(a.dataDate as string) - Date.parse(b.dataDate as string));
}

/** Runs a task on each block, and hands over the results in the blocks' order. */
async function pass<Result>(
  job: Job,
  phase: Phase,
  blocks: BlockJob[],
  task: (block: BlockJob) => Promise<Result>,
  take: (result: Result, block: BlockJob) => void = () => undefined,
): Promise<void> {
  const onProgress = await job.begin(phase);
  let done = 0;
  for await (const result of job.crew.inOrder(blocks, task)) {
    take(result, blocks[done]);
    onProgress(++done / blocks.length);
  }
}

async function markArea(job: Job, blocks: BlockJob[], { box }: Area): Promise<Uint8Array> {
  const marks = marksFor(job.extractBytes);
  await pass(job, 'Clipping', blocks, (block) => job.crew.run('markNodes', block, { marks, box }));
  return marks;
}

function meetAll(editions: Editions, idsAndVersions: Float64Array, extract: number): void {
  for (let at = 0; at < idsAndVersions.length; at += 2)
    editions.meet(idsAndVersions[at], idsAndVersions[at + 1], extract);
}

export async function collect(job: Job, extracts: Extract[], clip: Area | undefined): Promise<Collected> {
  const { crew, tally } = job;
  const blocks = byAge(extracts).flatMap(({ name, file, blocks: ranges }, extract) =>
    ranges.map((range) => ({ name, file, range, extract })),
  );
  const marks = clip && (await markArea(job, blocks, clip));

  const ways = new WayCollector(tally);
  const [nodeBlocks, wayBlocks]: BlockJob[][] = [[], []];
  await pass(
    job,
    'Reading ways',
    blocks,
    (block) => crew.run('siftWays', block, marks),
    (batch, block) => {
      ways.add(batch, block.extract);
      if (batch.hasPositions) nodeBlocks.push(block);
      if (batch.hasWaysOrRelations) wayBlocks.push(block);
      job.limits.check({ wayNodes: ways.nodeCount, roads: ways.count, labels: ways.labels.values.length });
    },
  );
  ways.editions.dropRepeats();
  ways.restrictionEditions.dropRepeats();

  const mayRepeat = extracts.length > 1 || ways.editions.hasRepeats;
  if (mayRepeat) {
    await pass(
      job,
      'Merging',
      wayBlocks,
      (block) => crew.run('listEditions', block),
      (listed, { extract }) => {
        meetAll(ways.editions, listed.ways, extract);
        meetAll(ways.restrictionEditions, listed.relations, extract);
      },
    );
  }

  const { index, wayNodes, ids } = NodeIndex.of(ways.takeNodeIds());
  const nodes = new NodeCollector(ids, wayNodes, mayRepeat);
  await pass(
    job,
    'Reading nodes',
    nodeBlocks,
    (block) => crew.run('siftNodes', block, { pages: index.pages, withVersions: mayRepeat }),
    (batch, { extract }) => {
      nodes.add(batch, extract);
    },
  );
  nodes.count(tally);
  if (clip) nodes.clipTo(clip);
  return { ways, nodes, hasWays: wayBlocks.length > 0 };
}
