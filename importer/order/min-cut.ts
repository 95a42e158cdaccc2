import { NONE } from '../../engine/map/ids.js';

/** An undirected graph in arrays that are larger than it, so that one set serves every cell. */
export class CellGraph {
  nodeCount = 0;
  readonly firstArc: Int32Array;
  readonly head: Int32Array;
  /** The same road in the other direction. */
  readonly twin: Int32Array;
  readonly capacity: Int32Array;

  constructor(mostNodes: number, mostArcs: number) {
    this.firstArc = new Int32Array(mostNodes + 1);
    this.head = new Int32Array(mostArcs);
    this.twin = new Int32Array(mostArcs);
    this.capacity = new Int32Array(mostArcs);
  }
}

const INNER = 0;
const SOURCE = 1;
const SINK = 2;
/** Above every level, so that such a node is never the lowest neighbour. */
const UNREACHED = 2 ** 30;

/**
 * A minimum cut between two sets of nodes, by maximum flow. Each phase numbers the nodes by their distance from the
 * sources, and then finds paths backwards from the sinks. Unlike in Dinic's algorithm a path may climb round a road that
 * is full, so a few phases do what would take one for nearly every road of the cut.
 */
export class MinCut {
  flow = 0;
  /** How many nodes are on the sources' side, once `find` has succeeded. */
  sourceSideCount = 0;
  private readonly role: Uint8Array;
  private readonly level: Int32Array;
  private readonly spare: Int32Array;
  private readonly queue: Int32Array;
  /** Arcs back from a sink, and the levels of their heads. */
  private readonly path: Int32Array;
  private readonly pathLevel: Int32Array;
  /** Arcs from a sink back to a node that the last search reached. */
  private readonly sinkArcs: Int32Array;
  private sinkArcCount = 0;
  /** The queue starts with the sources that have a neighbour which is not one. */
  private rimCount = 0;
  private queueEnd = 0;

  constructor(private readonly graph: CellGraph) {
    const mostNodes = graph.firstArc.length;
    this.role = new Uint8Array(mostNodes);
    this.level = new Int32Array(mostNodes);
    this.queue = new Int32Array(mostNodes);
    this.path = new Int32Array(mostNodes);
    this.pathLevel = new Int32Array(mostNodes);
    this.spare = new Int32Array(graph.head.length);
    this.sinkArcs = new Int32Array(graph.head.length);
  }

  /** Cuts between the first and the last `terminalCount` nodes of an order. Gives up once the flow reaches `limit`. */
  find(order: Int32Array, terminalCount: number, limit: number): boolean {
    this.reset(order, terminalCount);
    while (this.flow < limit) {
      this.findLevels();
      if (this.sinkArcCount === 0) {
        this.sourceSideCount = terminalCount + this.queueEnd - this.rimCount;
        return true;
      }
      for (let index = 0; index < this.sinkArcCount; index++)
        while (this.flow < limit && this.augment(this.sinkArcs[index]));
    }
    return false;
  }

  isOnSourceSide(node: number): boolean {
    return this.level[node] !== UNREACHED;
  }

  private reset(order: Int32Array, terminalCount: number): void {
    const { nodeCount, firstArc, head, capacity } = this.graph;
    const { role, level, queue, spare } = this;
    for (let arc = 0, end = firstArc[nodeCount]; arc < end; arc++) spare[arc] = capacity[arc];
    for (let index = 0; index < nodeCount; index++) {
      role[order[index]] = index < terminalCount ? SOURCE : index < nodeCount - terminalCount ? INNER : SINK;
      level[order[index]] = index < terminalCount ? 0 : UNREACHED;
    }
    let rimCount = 0;
    for (let index = 0; index < terminalCount; index++) {
      const node = order[index];
      let arc = firstArc[node];
      while (arc < firstArc[node + 1] && role[head[arc]] === SOURCE) arc++;
      if (arc < firstArc[node + 1]) queue[rimCount++] = node;
    }
    this.rimCount = this.queueEnd = rimCount;
    this.flow = 0;
  }

  private findLevels(): void {
    const { firstArc, head, twin } = this.graph;
    const { role, level, spare, queue, sinkArcs } = this;
    for (let index = this.rimCount; index < this.queueEnd; index++) level[queue[index]] = UNREACHED;
    let end = this.rimCount;
    let sinkArcCount = 0;
    for (let index = 0; index < end; index++) {
      const node = queue[index];
      const nextLevel = level[node] + 1;
      for (let arc = firstArc[node], last = firstArc[node + 1]; arc < last; arc++) {
        const next = head[arc];
        if (level[next] !== UNREACHED || spare[arc] === 0) continue;
        if (role[next] === SINK) {
          sinkArcs[sinkArcCount++] = twin[arc];
        } else {
          level[next] = nextLevel;
          queue[end++] = next;
        }
      }
    }
    this.queueEnd = end;
    this.sinkArcCount = sinkArcCount;
  }

  /** Sends flow into a sink, against `sinkArc`. A node that leads nowhere is struck off until the next phase. */
  private augment(sinkArc: number): boolean {
    const { firstArc, head, twin } = this.graph;
    const { level, spare, path, pathLevel } = this;
    if (spare[twin[sinkArc]] === 0 || level[head[sinkArc]] === UNREACHED) return false;
    let depth = 0;
    for (let next = sinkArc; next !== NONE || --depth > 0;) {
      if (next !== NONE) {
        path[depth] = next;
        if (level[head[next]] === 0) return this.send(depth + 1);
        // While a node is on the path, it counts as struck off.
        pathLevel[depth++] = level[head[next]];
        level[head[next]] = UNREACHED;
      }
      const node = head[path[depth - 1]];
      let lowest = UNREACHED;
      next = NONE;
      for (let arc = firstArc[node], last = firstArc[node + 1]; arc < last; arc++) {
        if (level[head[arc]] >= lowest || spare[twin[arc]] === 0) continue;
        lowest = level[head[arc]];
        next = arc;
      }
    }
    return false;
  }

  private send(length: number): true {
    const { head, twin } = this.graph;
    const { level, spare, path, pathLevel } = this;
    let amount = UNREACHED;
    for (let step = 0; step < length; step++) amount = Math.min(amount, spare[twin[path[step]]]);
    for (let step = 0; step < length; step++) {
      spare[path[step]] += amount;
      spare[twin[path[step]]] -= amount;
      if (step < length - 1) level[head[path[step]]] = pathLevel[step];
    }
    this.flow += amount;
    return true;
  }
}
