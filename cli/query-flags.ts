import type { Command } from 'commander';
import { withClosureFile } from './closure-commands.js';

/** Given again, these add to each other. */
const collected = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export function withConfigFile(command: Command): Command {
  return command.option('--config <file>', 'a JSON file with named vehicles');
}

/** The options that every query takes. */
export function withQueryFlags(command: Command): Command {
  return withConfigFile(withClosureFile(command))
    .option('--units <unit>', "km or mi (default: your locale's)")
    .option('--optimize <goal>', 'time (default) or distance')
    .option('--depart-at <time>', 'in ISO 8601; local time if it has no offset (default: now)')
    .option('--vehicle <type>', 'car (default), van, truck, or a name from --config')
    .option('--height <metres>', 'or with its unit, such as "13 ft 6 in"')
    .option('--width <metres>')
    .option('--length <metres>')
    .option('--weight <tonnes>', 'or with its unit, such as "80000 lb"')
    .option('--weight-rating <tonnes>', 'the most that it is registered to weigh (default: its weight)')
    .option('--axle-load <tonnes>')
    .option('--hazmat', 'it carries a hazardous load')
    .option('--tunnel-code <letter>', 'it carries one with this ADR tunnel code, from B to E')
    .option('--top-speed <km/h>', 'or with its unit, such as "55 mph"')
    .option('--avoid <list>', 'some of tolls,motorways,ferries,unpaved', collected)
    .option('--avoid-areas <file>', 'GeoJSON polygons to keep out of', collected);
}

/** The further options of a query that gives a route. */
export function withRouteFlags(command: Command): Command {
  return command
    .option('--steps', 'give turn-by-turn directions')
    .option('--language <tag>', 'of the directions, such as nl or en-GB')
    .option('--explain', 'name what diverts the route')
    .option('--turn-at-stops', 'turn round at a stop where that is better (default, except for a truck)')
    .option('--no-turn-at-stops', 'drive on from each stop instead');
}
