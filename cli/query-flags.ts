import type { Command } from 'commander';
import { withClosureFile } from './closure-commands.js';

export function withQueryFlags(command: Command): Command {
  return withClosureFile(command)
    .option('--units <unit>', 'km (default) or mi')
    .option('--optimize <goal>', 'time (default) or distance')
    .option('--depart-at <time>', 'in ISO 8601; local time if it has no offset (default: now)');
}
