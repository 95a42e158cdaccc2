#!/usr/bin/env node
// Each command's module is loaded only when it runs: the importer, Express and the engine each take time to load.
import { createRequire } from 'node:module';
import { Command, InvalidArgumentError, Option } from 'commander';
import { messageOf } from '../engine/errors.js';
import { addClosureCommands, withClosureFile } from './closure-commands.js';
import type { ImportFlags } from './import.js';
import { addMatchCommand } from './match-command.js';
import { printError } from './print.js';
import { withConfigFile, withQueryFlags, withRouteFlags } from './query-flags.js';
import type { QueryFlags } from './query.js';
import type { ServeFlags } from './serve.js';
import { addSheetCommands } from './sheet-commands.js';

const { version } = createRequire(import.meta.url)('../../package.json') as { version: string };

function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535) throw new InvalidArgumentError('Give a number from 0 to 65535.');
  return Number(text);
}

function withServerOptions(command: Command): Command {
  return withConfigFile(withClosureFile(command))
    .option('--port <number>', 'port to listen on', parsePort, 5000)
    .option('--host <address>', 'address to listen on', '127.0.0.1');
}

const program = new Command('milepost').description('Exact, fast road routing on OpenStreetMap').version(version);

program
  .command('import')
  .description('build one map file from OpenStreetMap extracts')
  .argument('<extracts...>', 'files or https:// addresses: PBF, OSM XML or Overpass JSON, plain or in gzip or bzip2')
  .option('--out <file>', 'the map file to write (default: data/<name>.db)')
  .option('--bbox <west,south,east,north>', 'keep only the roads in this box')
  .option('--polygon <file>', 'keep only the roads in these GeoJSON polygons')
  .option('--country <code>', 'put all roads in this country, such as NL')
  .option('--driving-side <side>', 'left or right, for all roads')
  .option('--time-zone <name>', 'such as Europe/Amsterdam, for all roads')
  .option('--regions <file>', 'GeoJSON polygons whose properties give a country, drivingSide or timeZone')
  .option('--threads <count>', 'threads to work on (default: one a core for a large extract, up to 8)')
  .option('--max-memory-megabytes <amount>', "refuse a region that needs more (default: the machine's memory)")
  .option('--json', 'print the report as JSON')
  .action(async (extracts: string[], flags: ImportFlags) => {
    const [{ runImport }, { favourQuickStart }] = await Promise.all([
      import('./import.js'),
      import('./quick-start.js'),
    ]);
    favourQuickStart(extracts);
    await runImport(extracts, flags);
  });

withServerOptions(program.command('serve'))
  .description('answer routes over HTTP')
  .argument('[maps...]', 'map files, or folders of them', ['data'])
  .action(async (paths: string[], flags: ServeFlags) => {
    await (await import('./serve.js')).runServe(paths, flags);
  });

withRouteFlags(withQueryFlags(program.command('route')))
  .description('find a driving route')
  .argument('<map>', 'a map file')
  .argument('<points...>', 'two or more points, each as lat,lon')
  .option('--stop-seconds <list>', 'the time spent at each stop on the way: one value, or one for each point')
  .option('--heading <list>', 'degrees from north: at the first point, or one for each, such as 90,,180')
  .option('--kerbside <list>', 'stop with the point on the kerb side: true, or such as false,true,true')
  .option('--heading-range <list>', 'take only a road within this many degrees of the heading')
  .option('--radius-meters <list>', 'how far a point may be from its road (default: 2000)')
  .option('--alternatives <count>', 'up to 3 further routes')
  .option('--current-ways <ids>', 'the ways of the route being driven, to keep it if it is good enough')
  .option('--reroute-margin <share>', 'how much better a new route must be (default: 0.1)')
  .option('--algorithm <name>', 'auto (default), astar, dijkstra, hierarchy or astar-hierarchy')
  .option('--heuristic-weight <factor>', 'let A* return a route that costs up to this many times the best')
  .option('--no-geometry', 'leave the line out of the JSON')
  .option('--stats', 'report the algorithm and how many vertices it settled')
  .option('--json', 'print what the HTTP API returns')
  .action(async (map: string, points: string[], flags: QueryFlags) => {
    await (await import('./route.js')).runRoute(map, points, flags);
  });

withQueryFlags(program.command('isochrone'))
  .description('print the area within a time or distance of a point, as GeoJSON')
  .argument('<map>', 'a map file')
  .argument('<point...>', 'lat,lon')
  .option('--minutes <list>', 'such as 5,10,15')
  .option('--distances <list>', 'in --units, in place of minutes')
  .option('--direction <direction>', 'from the point (default), or to it')
  .option('--heading <degrees>', 'the direction of travel at the point')
  .addOption(new Option('--json').hideHelp())
  .action(async (map: string, point: string[], flags: QueryFlags) => {
    await (await import('./isochrone.js')).runIsochrone(map, point, { ...flags, json: undefined });
  });

addMatchCommand(program);
addSheetCommands(program);
addClosureCommands(program);

program
  .command('info')
  .description('describe a map file')
  .argument('<map>', 'a map file')
  .option('--json', 'print JSON')
  .action(async (map: string, flags: { json?: boolean }) => {
    (await import('./info.js')).runInfo(map, flags);
  });

withServerOptions(program.command('demo'))
  .description('import the Helsinki sample into data/ and serve it')
  .action(async (flags: ServeFlags) => {
    await (await import('./demo.js')).runDemo(flags);
  });

// A reader such as `head` may close the pipe once it has seen enough.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

try {
  // A point south of the equator starts with "-", and the space keeps it from being taken for an option.
  await program.parseAsync(process.argv.map((word) => (/^-[\d.]+ ?,/.test(word) ? ` ${word}` : word)));
} catch (error) {
  printError(`error: ${messageOf(error)}`);
  process.exitCode ??= 1;
}
