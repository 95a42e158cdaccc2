import { blocksCars, byId, carRestrictions, groupBy, isLocal, isReverse, mayDrive, segmentsOf } from './car-rules.js';

const isEnd = (way, node) => way.refs[0] === node.id || way.refs.at(-1) === node.id;

/** An extract as segments, with the turn rules as plain sequences of them. It never sees the importer's graph. */
export class ReferenceNetwork {
  constructor({ nodes, ways, relations }) {
    const nodesById = byId(nodes);
    const roads = ways.filter(({ tags }) => tags.highway || tags.route);
    this.segmentsByWay = new Map(roads.map((way) => [way.id, segmentsOf(way, nodesById)]));
    this.segments = [...this.segmentsByWay.values()].flat();
    this.exitsByNode = groupBy(this.segments, ({ from }) => from);
    const rules = carRestrictions(relations).flatMap((rule) => this.asSequence(rule));
    const timed = relations.filter(({ tags }) => Object.keys(tags).some((key) => /conditional|_on$/.test(key)));
    /** Where a timed turn rule may make a dead end. */
    this.timedNodes = new Set(
      timed.flatMap(({ members }) => members.filter(({ type }) => type === 'node').map(({ id }) => id)),
    );
    this.rulesByFirst = groupBy(rules, ({ sequence }) => sequence[0]);
    this.longestRule = Math.max(2, ...rules.map(({ sequence }) => sequence.length));
  }

  /** Nothing unless the members join end to end in one drivable way. */
  asSequence({ only, value, from, viaNode, viaWays, to }) {
    const drivable = (way) => (this.segmentsByWay.get(way) ?? []).filter(mayDrive);
    let paths = drivable(from)
      .filter((segment) => isEnd(segment.way, segment.to))
      .map((segment) => [segment]);
    if (viaWays.length === 0) paths = paths.filter(([segment]) => segment.to.id === viaNode);
    for (const way of viaWays) {
      const runs = [
        drivable(way).filter((segment) => segment.forward),
        drivable(way)
          .filter((segment) => !segment.forward)
          .reverse(),
      ];
      paths = paths.flatMap((path) =>
        runs.filter((run) => run[0]?.from === path.at(-1).to).map((run) => [...path, ...run]),
      );
    }
    const sequences = paths.flatMap((path) =>
      drivable(to)
        .filter((exit) => exit.from === path.at(-1).to && isEnd(exit.way, exit.from))
        .map((exit) => [...path, exit]),
    );
    const isClear = sequences.length === 1 && !(only && from === to && value !== 'only_u_turn');
    return isClear ? [{ only, sequence: sequences[0] }] : [];
  }

  /** The rules that the last segments driven have begun, each with the segment that it has next. */
  rulesUnderWay(driven) {
    const recent = driven.slice(1 - this.longestRule);
    return recent.flatMap((first, start) =>
      (this.rulesByFirst.get(first) ?? []).flatMap(({ only, sequence }) => {
        const length = recent.length - start;
        const matches =
          length < sequence.length && recent.slice(start).every((segment, index) => segment === sequence[index]);
        return matches ? [{ only, length, next: sequence[length], isLast: length === sequence.length - 1 }] : [];
      }),
    );
  }

  /** Why a car that has driven these segments may not go on to `next`, if it may not. */
  objection(driven, next) {
    const last = driven.at(-1);
    if (!mayDrive(next)) return 'is closed or one-way';
    const rules = this.rulesUnderWay(driven);
    if (rules.some((rule) => !rule.only && rule.isLast && rule.next === next)) return 'is a forbidden turn';
    const forced = rules.filter((rule) => rule.only);
    if (forced.some((rule) => !forced.some((other) => other.length === rule.length && other.next === next)))
      return 'is not the only turn';
    if (!isReverse(last, next)) return blocksCars(next.from) ? 'passes a barrier' : undefined;
    const others = this.exitsByNode.get(next.from).filter((exit) => exit !== next);
    const canGoOn = others.length === 1 && !this.objection(driven, others[0]) && (isLocal(last) || !isLocal(others[0]));
    return canGoOn ? 'is a U-turn in mid-street' : undefined;
  }
}
