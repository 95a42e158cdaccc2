import type { RoadColumns } from '../../engine/map/format.js';
import { type Edge, type Ids, type Junction, reverseOf, roadOf } from '../../engine/map/ids.js';
import { copyOf, sharedArray, sharedInts } from '../../engine/memory.js';

/**
 * The junction graph without its dead-end trees, and with each chain of roads drawn as one of them.
 * What is taken away needs no cut to order it, and it is over half of a typical map.
 */
export class Core {
  /** The roads taken away, in order, as their forward edges. */
  readonly removed: Ids<Edge>;
  removedCount = 0;
  /** A junction's remaining exits are the first `degree` of its list. */
  readonly degree: Int32Array;
  readonly firstExit: Int32Array;
  readonly exitEdge: Ids<Edge>;
  readonly edgeTail: Ids<Junction>;
  private readonly exitOfEdge: Int32Array;

  constructor(
    roads: RoadColumns,
    /** By road: how many vertices it has, which is what cutting it costs. */
    readonly width: Int32Array,
  ) {
    // Threads read these while they order the cells.
    this.firstExit = copyOf(roads.firstExit, sharedArray);
    this.exitEdge = copyOf(roads.exitEdge, sharedArray);
    this.edgeTail = copyOf(roads.edgeTail, sharedArray);
    this.degree = sharedInts(roads.firstExit.length - 1);
    for (let junction = 0; junction < this.degree.length; junction++)
      this.degree[junction] = roads.firstExit[junction + 1] - roads.firstExit[junction];
    this.exitOfEdge = new Int32Array(this.exitEdge.length);
    for (let exit = 0; exit < this.exitEdge.length; exit++) this.exitOfEdge[this.exitEdge[exit]] = exit;
    this.removed = new Int32Array(width.length);

    for (let edge = 0; edge < this.edgeTail.length; edge += 2) {
      if (this.edgeTail[edge] === this.headOf(edge)) this.remove(edge);
    }
    // Trees go first, so that a side street does not break the chain that it hangs from.
    for (const mostExits of [1, 2]) {
      for (let junction = 0; junction < this.degree.length; junction++) this.reduceFrom(junction, mostExits);
    }
  }

  headOf(edge: Edge): Junction {
    return this.edgeTail[reverseOf(edge)];
  }

  private reduceFrom(start: Junction, mostExits: number): void {
    for (let junction = start; this.degree[junction] > 0 && this.degree[junction] <= mostExits;) {
      const first = this.exitEdge[this.firstExit[junction]];
      const neighbour = this.headOf(first);
      if (this.degree[junction] === 2) {
        const second = this.exitEdge[this.firstExit[junction] + 1];
        const [narrow, wide] =
          this.width[roadOf(first)] <= this.width[roadOf(second)] ? [first, second] : [second, first];
        const beyond = this.headOf(wide);
        this.remove(wide);
        if (beyond === this.headOf(narrow)) this.remove(narrow);
        else this.moveTail(narrow, beyond);
      } else {
        this.remove(first);
      }
      junction = neighbour;
    }
  }

  private remove(edge: Edge): void {
    this.detach(edge);
    this.detach(reverseOf(edge));
    this.removed[this.removedCount++] = edge & ~1;
  }

  private moveTail(edge: Edge, junction: Junction): void {
    this.detach(edge);
    this.edgeTail[edge] = junction;
    this.place(edge, this.firstExit[junction] + this.degree[junction]++);
  }

  private detach(edge: Edge): void {
    const junction = this.edgeTail[edge];
    this.place(this.exitEdge[this.firstExit[junction] + --this.degree[junction]], this.exitOfEdge[edge]);
  }

  private place(edge: Edge, exit: number): void {
    this.exitEdge[exit] = edge;
    this.exitOfEdge[edge] = exit;
  }
}
