import type { Traffic } from '../cost/models.js';
import type { Columns } from '../map/format.js';
import type { LongQuery } from '../queries/answers.js';
import type { NamedVehicles } from '../queries/vehicle-request.js';

/** What a worker starts with. The columns are in shared memory, so it neither copies nor reads the map. */
export interface Setup {
  name: string;
  columns: Partial<Columns>;
  closureFile: string;
  vehicles: NamedVehicles;
}

export interface Job {
  query: LongQuery | 'osrm';
  /** Those that it needs, and that the worker may have started without. */
  columns?: Partial<Columns>;
  /** Or its UTF-8 JSON, which the worker then parses. */
  request: unknown;
  /** For a request that names none. */
  language?: string;
  traffic: Traffic | undefined;
}
