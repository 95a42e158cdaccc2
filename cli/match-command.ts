import type { Command } from 'commander';
import { withQueryFlags } from './query-flags.js';
import type { QueryFlags } from './query.js';

export function addMatchCommand(program: Command): void {
  withQueryFlags(program.command('match'))
    .description('find the roads that a GPS trace was driven on')
    .argument('<map>', 'a map file')
    .argument('<trace>', 'a GPX file, or JSON: a list of points, or a request with "points"')
    .option('--gaps <choice>', 'bridge (default) routes across a gap in time, and split leaves it out')
    .option('--steps', 'add turn-by-turn directions to the JSON')
    .option('--language <tag>', 'of the directions, such as nl or en-GB')
    .option('--no-geometry', 'leave the line out of the JSON')
    .option('--json', 'print what the HTTP API returns')
    .action(async (map: string, trace: string, flags: QueryFlags) => {
      await (await import('./match.js')).runMatch(map, trace, flags);
    });
}
