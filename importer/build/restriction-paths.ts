// Finds the edges that a turn restriction's members mean.
import { type Edge, reverseOf, type Road, roadOf } from '../../engine/map/ids.js';
import { startPoint } from '../../engine/map/points.js';
import { edgesOf } from '../../engine/map/stretch.js';
import type { Member } from '../read/osm.js';
import type { SkipReason, Tally } from '../report.js';
import type { Maneuver, TurnRule } from '../rules/restrictions.js';
import type { Restriction } from '../collect/ways.js';
import type { Edges } from './edges.js';
import type { Network } from './roads.js';

export interface PathRule extends TurnRule {
  /** From, any via edges, to. */
  path: Edge[];
}

/** Far above any real restriction. Via ways that branch could otherwise be followed in countless orders. */
const MOST_STEPS = 2000;

const FITS: Record<Maneuver, (degrees: number) => boolean> = {
  left_turn: (degrees) => degrees < -20,
  right_turn: (degrees) => degrees > 20,
  straight_on: (degrees) => Math.abs(degrees) < 60,
  u_turn: (degrees) => Math.abs(degrees) > 120,
  entry: () => true,
  exit: () => true,
};

const isUTurn = (path: Edge[]): boolean => path[path.length - 1] === reverseOf(path[0]);

export function findPathRules(restrictions: Restriction[], network: Network, edges: Edges, tally: Tally): PathRule[] {
  const finder = new PathFinder(restrictions, network, edges);
  return restrictions.flatMap(({ rules, members }) => {
    const outcomes = rules.map((rule) => finder.apply(rule, members));
    const found = outcomes.filter((outcome) => typeof outcome !== 'string').flat();
    if (found.length > 0) tally.kept.restrictions++;
    else tally.skip(outcomes.find((outcome) => typeof outcome === 'string') ?? 'restrictionNotApplicable');
    return found;
  });
}

class PathFinder {
  private readonly roadsByWay = new Map<number, Road[]>();

  constructor(
    restrictions: Restriction[],
    private readonly network: Network,
    private readonly edges: Edges,
  ) {
    for (const { members } of restrictions) {
      for (const { type, id } of members) if (type === 'way') this.roadsByWay.set(id, []);
    }
    network.roads.roadWay.forEach((way, road) => this.roadsByWay.get(way)?.push(road));
  }

  apply(rule: TurnRule, members: Member[]): PathRule[] | SkipReason {
    const [from, via, to] = ['from', 'via', 'to'].map((role) => members.filter((member) => member.role === role));
    if (from.length === 0 || via.length === 0 || to.length === 0) return 'restrictionMemberMissing';
    const outcomes = from.flatMap((start) => to.map((end) => this.pathsBetween(start, via, end, rule)));
    const fault = outcomes.find((outcome) => typeof outcome === 'string');
    const paths = outcomes.filter((outcome) => typeof outcome !== 'string').flat();
    // Part of a ban is still a ban, but part of an `only` would forbid a turn that it allows.
    if (fault && (rule.only || paths.length === 0)) return fault;
    return paths.flatMap((path) => {
      // Forcing a vehicle onto a road that is closed to it would seal the junction.
      const vehicles = rule.ban.vehicles.filter(
        (vehicle) => !rule.only || path.slice(1).every((edge) => this.edges.isOpenTo(vehicle, edge)),
      );
      return vehicles.length > 0 ? { ...rule, ban: { ...rule.ban, vehicles }, path } : [];
    });
  }

  private pathsBetween(from: Member, via: Member[], to: Member, { only, maneuver }: TurnRule): Edge[][] | SkipReason {
    // Mappers sometimes put the mirrored turns of a dual carriageway in one relation, with a via node for each.
    const isViaNodes = via.every(({ type }) => type === 'node');
    // Beside via ways, a via node only repeats where two of them meet.
    const viaWays = via.filter(({ type }) => type !== 'node');
    const ways = [from, to, ...viaWays];
    if (ways.some(({ type, id }) => type !== 'way' || !this.roadsByWay.get(id)?.length))
      return 'restrictionMemberMissing';

    const entries = this.openEdges(from.id);
    const approaches = isViaNodes
      ? entries.filter((edge) => via.some(({ id }) => id === this.endNode(edge))).map((edge) => [edge])
      : this.throughWays(entries, viaWays);
    const exits = this.openEdges(to.id);
    const paths = approaches.flatMap((path) =>
      exits.filter((exit) => this.follows(path, exit)).map((exit) => [...path, exit]),
    );
    if (paths.length === 0) return 'restrictionDisconnected';
    if (paths.length === 1) return only && maneuver !== 'u_turn' && isUTurn(paths[0]) ? 'restrictionAmbiguous' : paths;

    // Members should end at the via. Where they run on through it, the sign itself tells which turn is meant.
    if (maneuver === 'u_turn' && paths.some(isUTurn)) return paths.filter(isUTurn);
    const fitting = paths.filter(
      (path) => !isUTurn(path) && FITS[maneuver](this.edges.turnDegrees(path[0], path[path.length - 1])),
    );
    const meansAll = maneuver === 'entry' || maneuver === 'exit';
    return fitting.length === 1 || (meansAll && fitting.length > 0) ? fitting : 'restrictionAmbiguous';
  }

  /** Paths from an entry that use every via way, which may be listed in any order. */
  private throughWays(entries: Edge[], via: Member[]): Edge[][] {
    const { roadWay } = this.network.roads;
    const viaWays = [...new Set(via.map(({ id }) => id))];
    const viaEdges = viaWays.flatMap((way) => this.openEdges(way));
    const complete: Edge[][] = [];
    const open = entries.map((edge) => [edge]);
    for (let path = open.pop(), steps = 0; path && steps < MOST_STEPS; path = open.pop(), steps++) {
      const driven = path.map(roadOf);
      if (viaWays.every((way) => driven.some((road, index) => index > 0 && roadWay[road] === way))) complete.push(path);
      for (const edge of viaEdges) {
        if (this.follows(path, edge) && !driven.includes(roadOf(edge))) open.push([...path, edge]);
      }
    }
    return complete;
  }

  private follows(path: Edge[], edge: Edge): boolean {
    return this.edges.tailOf(edge) === this.edges.headOf(path[path.length - 1]);
  }

  private openEdges(way: number): Edge[] {
    return (this.roadsByWay.get(way) ?? []).flatMap(edgesOf).filter((edge) => this.edges.isEverOpen(edge));
  }

  private endNode(edge: Edge): number {
    return this.network.pointNode[startPoint(this.network.roads.firstPoint, reverseOf(edge))];
  }
}
