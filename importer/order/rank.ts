import type { RoadColumns, TurnColumns } from '../../engine/map/format.js';
import { type Ids, NONE, roadOf, type Vertex } from '../../engine/map/ids.js';
import { sharedInts } from '../../engine/memory.js';
import { groupIndexes, lookUp } from '../build/group.js';
import type { StateGraph } from '../build/turns.js';
import type { Job } from '../job.js';
import { orderEdges } from './cells.js';

/** By state. */
async function findRanks({ stateEdge }: StateGraph, roads: RoadColumns, job: Job): Promise<[Int32Array, number]> {
  const edgeCount = roads.edgeTail.length;
  const width = sharedInts(edgeCount / 2);
  for (let state = 0; state < stateEdge.length; state++)
    if (stateEdge[state] !== NONE) width[roadOf(stateEdge[state])]++;
  const order = await orderEdges(roads, width, job.crew, await job.begin('Ordering'));
  await job.crew.dismiss();
  await job.pause();

  const { first, items } = groupIndexes(stateEdge, edgeCount);
  const rank = new Int32Array(stateEdge.length).fill(NONE);
  let vertexCount = 0;
  for (let index = 0; index < edgeCount; index++) {
    for (let at = first[order[index]]; at < first[order[index] + 1]; at++) rank[items[at]] = vertexCount++;
  }
  return [rank, vertexCount];
}

/** Numbers the turn graph's vertices by their rank in the hierarchy. */
export async function rankVertices(
  states: StateGraph,
  roads: RoadColumns,
  job: Job,
): Promise<{ turns: TurnColumns; treeParent: Ids<Vertex> }> {
  const edgeCount = roads.edgeTail.length;
  const [rank, vertexCount] = await findRanks(states, roads, job);
  await job.pause();

  // Any order that keeps children before parents gives the same hierarchy, and postorder makes it simple to walk.
  const parent = eliminationTree(states, rank, vertexCount);
  const renumbered = postorder(parent);
  const treeParent = lookUp(renumbered, lookUp(parent, groupIndexes(renumbered, vertexCount).items));
  const stateVertex = lookUp(renumbered, rank);
  return { turns: renumber(states, stateVertex, vertexCount, edgeCount), treeParent };
}

/** Liu's algorithm: a vertex becomes the parent of the trees that hold its lower neighbours. */
function eliminationTree({ firstTurn, turnHead }: StateGraph, rank: Int32Array, vertexCount: number): Int32Array {
  const higher = new Int32Array(turnHead.length);
  const lower = new Int32Array(turnHead.length);
  for (let state = 0; state < rank.length; state++) {
    for (let turn = firstTurn[state]; turn < firstTurn[state + 1]; turn++) {
      higher[turn] = Math.max(rank[state], rank[turnHead[turn]]);
      lower[turn] = Math.min(rank[state], rank[turnHead[turn]]);
    }
  }
  const parent = new Int32Array(vertexCount).fill(NONE);
  const knownAncestor = new Int32Array(vertexCount).fill(NONE);
  const { items } = groupIndexes(higher, vertexCount);
  for (let at = 0; at < items.length; at++) {
    const turn = items[at];
    const top = higher[turn];
    for (let vertex = lower[turn]; vertex !== top && vertex !== NONE;) {
      const next = knownAncestor[vertex];
      knownAncestor[vertex] = top;
      if (next === NONE) parent[vertex] = top;
      vertex = next;
    }
  }
  return parent;
}

function postorder(parent: Int32Array): Int32Array {
  const size = new Int32Array(parent.length).fill(1);
  for (let vertex = 0; vertex < parent.length; vertex++)
    if (parent[vertex] !== NONE) size[parent[vertex]] += size[vertex];
  const number = new Int32Array(parent.length);
  // A subtree's numbers are handed out from its top; the extra entry is for the roots.
  const unused = new Int32Array(parent.length + 1);
  unused[parent.length] = parent.length;
  for (let vertex = parent.length - 1; vertex >= 0; vertex--) {
    const above = parent[vertex] === NONE ? parent.length : parent[vertex];
    number[vertex] = unused[vertex] = unused[above] - 1;
    unused[above] -= size[vertex];
  }
  return number;
}

function renumber(states: StateGraph, stateVertex: Ids<Vertex>, vertexCount: number, edgeCount: number): TurnColumns {
  const vertexState = groupIndexes(stateVertex, vertexCount).items;
  const firstTurn = new Int32Array(vertexCount + 1);
  const turnHead = new Int32Array(states.turnHead.length);
  const turnAngle = new Int8Array(turnHead.length);
  const turnFacts = new Uint16Array(turnHead.length);
  let turn = 0;
  for (let vertex = 0; vertex < vertexCount; vertex++) {
    const state = vertexState[vertex];
    for (let old = states.firstTurn[state]; old < states.firstTurn[state + 1]; old++, turn++) {
      turnHead[turn] = stateVertex[states.turnHead[old]];
      turnAngle[turn] = states.turnAngle[old];
      turnFacts[turn] = states.turnFacts[old];
    }
    firstTurn[vertex + 1] = turn;
  }
  return {
    vertexEdge: lookUp(states.stateEdge, vertexState),
    edgeVertex: stateVertex.subarray(0, edgeCount),
    copyVertex: stateVertex.subarray(edgeCount),
    firstTurn,
    turnHead,
    turnAngle,
    turnFacts,
  };
}
