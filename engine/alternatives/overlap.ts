import type { Graph } from '../map/graph.js';
import { type Junction, reverseOf, roadOf, type Vertex } from '../map/ids.js';
import { mapSized } from '../memory.js';
import { type Drive, forEachPart } from '../queries/drive.js';

/** Each has a bit of a byte. */
const MOST_ROUTES = 8;

/** Where drives run over the routes chosen so far, or over themselves. One request after another reuses it. */
export class Overlap {
  /** By edge, a bit for each route on it. The main route's is the lowest. */
  private readonly routesOn: Uint8Array;
  private readonly isPassed: Uint8Array;
  private readonly routes: Drive[] = [];
  private readonly metersWith = new Float64Array(2 ** MOST_ROUTES);
  private mainMeters = 0;

  constructor(private readonly graph: Graph) {
    this.routesOn = mapSized(Uint8Array, graph.roads.edgeTail.length);
    this.isPassed = mapSized(Uint8Array, graph.roads.firstExit.length);
  }

  begin(main: Drive): void {
    const { graph, routesOn } = this;
    for (const route of this.routes.splice(0)) forEachPart(graph.turns, route, (edge) => (routesOn[edge] = 0));
    this.add(main);
    this.measure(main);
    this.mainMeters = this.metersOn(0);
  }

  add(route: Drive): void {
    const { graph, routesOn } = this;
    const bit = 1 << this.routes.length;
    this.routes.push(route);
    forEachPart(graph.turns, route, (edge) => (routesOn[edge] |= bit));
  }

  isOnMain(vertex: Vertex): boolean {
    return (this.routesOn[this.graph.turns.vertexEdge[vertex]] & 1) === 1;
  }

  /** With any one route. The share is of the main route's length. */
  sharesMoreThan(share: number, drive: Drive): boolean {
    this.measure(drive);
    return this.routes.some((_, route) => this.metersOn(route) > share * this.mainMeters);
  }

  /** Whether it comes back to a junction, other than where the main route must do so too. */
  hasLoop(drive: Drive): boolean {
    const repeated = this.repeatedJunctions(drive);
    if (repeated.length === 0) return false;
    const forced = this.repeatedJunctions(this.routes[0]);
    return repeated.some((junction) => !forced.includes(junction));
  }

  /** Leaves in `metersWith` how far the drive runs with each set of routes. */
  private measure(drive: Drive): void {
    const { routesOn, metersWith, graph } = this;
    const { roadLengthMeters } = graph.roads;
    metersWith.fill(0, 0, 1 << this.routes.length);
    forEachPart(graph.turns, drive, (edge, from, to) => {
      metersWith[routesOn[edge]] += (to - from) * roadLengthMeters[roadOf(edge)];
    });
  }

  private metersOn(route: number): number {
    let meters = 0;
    for (let set = 1; set < 1 << this.routes.length; set++) if ((set >> route) & 1) meters += this.metersWith[set];
    return meters;
  }

  private repeatedJunctions(drive: Drive): Junction[] {
    const { isPassed, graph } = this;
    const { edgeTail } = graph.roads;
    const junctions: Junction[] = [];
    forEachPart(graph.turns, drive, (edge, from) => from === 0 && junctions.push(edgeTail[edge]));
    if (drive.to.share === 1) junctions.push(edgeTail[reverseOf(graph.turns.vertexEdge[drive.to.vertex])]);
    const repeated = junctions.filter((junction) => isPassed[junction]++ > 0);
    for (const junction of junctions) isPassed[junction] = 0;
    return repeated;
  }
}
