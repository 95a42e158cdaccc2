import type { Label } from '../../engine/map/facts.js';
import type { DetailColumns } from '../../engine/map/format.js';
import { NONE } from '../../engine/map/ids.js';
import type { Interner } from '../interner.js';
import type { Network } from './roads.js';

/** Adds the motorway exits' labels to the roads', and packs them all. */
export function packLabels(
  labels: Interner<Label>,
  { junctionRules, nodeRules }: Network,
): Pick<DetailColumns, 'firstLabelByte' | 'labelBytes' | 'junctionLabels'> {
  const junctionLabels: number[] = [];
  junctionRules.forEach((rules, junction) => {
    const exit = rules !== NONE && nodeRules[rules].exit;
    if (exit) junctionLabels.push(junction, labels.add(exit));
  });
  const texts = labels.jsonTexts();
  const firstLabelByte = new Int32Array(texts.length + 1);
  texts.forEach((text, index) => (firstLabelByte[index + 1] = firstLabelByte[index] + Buffer.byteLength(text)));
  const labelBytes = Buffer.alloc(firstLabelByte[texts.length]);
  texts.forEach((text, index) => labelBytes.write(text, firstLabelByte[index]));
  return { firstLabelByte, labelBytes, junctionLabels: Int32Array.from(junctionLabels) };
}
