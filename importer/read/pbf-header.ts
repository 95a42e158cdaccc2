import { PbfReader } from 'pbf';
import { ExtractFault, historyFile } from './faults.js';
import { HEADER } from './pbf-fields.js';

const KNOWN_FEATURES = ['OsmSchema-V0.6', 'DenseNodes', 'LocationsOnWays'];

/** Refuses a file that needs more than this reader knows. Returns the date of its data, if it gives one. */
export function readHeader(bytes: Uint8Array): string | null {
  const reader = new PbfReader(bytes);
  let dataDate: string | null = null;
  for (let field = reader.nextField(); field; field = reader.nextField()) {
    if (field === HEADER.timestamp) dataDate = new Date(reader.readVarint(true) * 1000).toISOString();
    if (field !== HEADER.requiredFeature) continue;
    const feature = reader.readString();
    if (feature === 'HistoricalInformation') throw historyFile(`it has ${feature}`);
    if (!KNOWN_FEATURES.includes(feature)) {
      const name = JSON.stringify(feature.slice(0, 60));
      throw new ExtractFault(`needs the PBF feature ${name}, which Milepost does not know. Give a plain extract`);
    }
  }
  return dataDate;
}
