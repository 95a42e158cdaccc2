import type { z } from 'zod';
import { messageOf } from '../engine/errors.js';
import { fields } from '../engine/queries/fields.js';
import { validate } from '../engine/queries/validate.js';
import { nameVehicles, vehiclesByName } from '../engine/queries/vehicle-request.js';
import type { OpenOptions } from '../engine/router.js';
import { readJsonFile } from './json-file.js';

export interface OpenFlags {
  closures?: string;
  config?: string;
}

const configFile = fields(
  { vehicles: vehiclesByName.optional() },
  'an object such as {"vehicles": {"artic": {"type": "truck"}}}',
);

function readConfig(path: string): OpenOptions {
  const config = readJsonFile(path);
  try {
    nameVehicles(validate(configFile, config).vehicles);
  } catch (error) {
    throw new Error(`In ${path}: ${messageOf(error)}`, { cause: error });
  }
  return config as z.input<typeof configFile>;
}

export function openOptionsFrom({ closures, config }: OpenFlags): OpenOptions {
  return { ...(config !== undefined && readConfig(config)), closures };
}
