import type { Command } from 'commander';
import type { ClosureFlags } from './closures.js';

export function withClosureFile(command: Command): Command {
  return command.option('--closures <file>', 'the closure file (default: closures.sqlite beside the map)');
}

export function addClosureCommands(program: Command): void {
  const closures = program.command('closures').description('close, restrict and reopen roads');
  const command = (name: string, description: string): Command =>
    withClosureFile(
      closures.command(name).description(description).argument('<map>', 'a map file, or a folder of them'),
    );

  command('add', 'close or restrict a road')
    .argument('[points...]', 'one point, or a line along the road, each as lat,lon')
    .option('--polygon', 'take the points as the corners of an area')
    .option('--way <id>', 'an OSM way, in place of points')
    .option('--point <lat,lon>', 'the same as one point')
    .option('--geometry <file>', 'a GeoJSON line or polygon, in place of points')
    .option('--direction <direction>', "both (default), forward or backward, by the way's or line's own order")
    .option('--heading <degrees>', 'at a point, close only the traffic that heads this way')
    .option('--from <time>', 'when it starts, in ISO 8601')
    .option('--until <time>', 'when it ends')
    .option('--schedule <days and hours>', 'such as "mon-fri 22:00-05:00; sat"')
    .option('--vehicles <list>', 'some of car,van,truck')
    .option('--reason <text>', 'shown with routes that it affects')
    .option('--speed-kmh <speed>', 'cap the speed instead of closing')
    .option('--max-height <metres>', 'limit the height instead of closing')
    .option('--max-width <metres>', 'limit the width instead of closing')
    .option('--max-weight <tonnes>', 'limit the weight instead of closing')
    .option('--local-access', 'allow only traffic to and from stops on it')
    .option('--id <id>', 'your own id; replaces the closure that has it')
    .option('--json', 'print what the HTTP API returns')
    .action(async (map: string, points: string[], flags: ClosureFlags) => {
      await (await import('./closures.js')).runAdd(map, points, flags);
    });

  command('list', 'list closures')
    .option('--bbox <west,south,east,north>', 'only those in this area')
    .option('--at <time>', 'only those in force at this time')
    .option('--from <time>', 'only those in force at some time from then')
    .option('--until <time>', 'only those in force at some time until then')
    .option('--source <name>', 'only those from this feed')
    .option('--json', 'print what the HTTP API returns')
    .action(async (map: string, flags: ClosureFlags) => {
      await (await import('./closures.js')).runList(map, flags);
    });

  command('remove', 'reopen roads')
    .argument('<ids...>', 'the closures to remove')
    .action(async (map: string, ids: string[], flags: ClosureFlags) => {
      await (await import('./closures.js')).runRemove(map, ids, flags);
    });

  command('import', "replace a feed's closures")
    .argument('<file>', 'GeoJSON, CSV, Waze CIFS, WZDx or DATEX II')
    .option('--source <name>', "the feed's name (default: the file's)")
    .option('--json', 'print what the HTTP API returns')
    .action(async (map: string, file: string, flags: ClosureFlags) => {
      await (await import('./closures.js')).runImportFeed(map, file, flags);
    });
}
