import { MapFile } from '../engine/map/map-file.js';
import { readDocument } from '../engine/map/document.js';
import { count, print, printJson } from './print.js';

export function runInfo(path: string, { json }: { json?: boolean }): void {
  const { info } = readDocument(new MapFile(path));
  if (json) {
    printJson(info);
    return;
  }
  const [west, south, east, north] = info.bbox;
  print([
    `Source      ${info.source}`,
    `Data date   ${info.dataDate ?? 'not given by the extract'}`,
    `Imported    ${info.importedAt}`,
    `Covers      ${south},${west} to ${north},${east}`,
    `Countries   ${info.countries.join(', ')}`,
    `Time zones  ${info.timeZones.join(', ')}`,
    `Roads       ${count(info.roads)} (${count(info.roadKilometers)} km)`,
    `Junctions   ${count(info.junctions)}`,
    `Turns       ${count(info.turns)}`,
    `Map data ${info.attribution}`,
  ]);
}
