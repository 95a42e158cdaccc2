export function figure(value: number): string {
  return value >= 1000 ? Math.round(value).toLocaleString('en') : value.toPrecision(3);
}

/** Prints a Markdown table row by row, as the results come. */
export function printHeading(title: string): void {
  console.log(`\n### ${title}\n\n| Measure | Milepost | Peer | Peer's figure | Ratio |\n|---|--:|---|--:|--:|`);
}

export interface PeerFigure {
  name: string;
  /** Undefined if the peer is not installed. */
  value: number | undefined;
}

/** A ratio above 1 is in Milepost's favour. */
export function printRow(measure: string, unit: string, value: number, peer?: PeerFigure): void {
  let comparison = '| |';
  if (peer?.value !== undefined) {
    const ratio = unit.endsWith('/s') ? value / peer.value : peer.value / value;
    comparison = `${peer.name} | ${figure(peer.value)} ${unit} | ${ratio.toFixed(1)}x`;
  } else if (peer) {
    comparison = `${peer.name} | missing |`;
  }
  console.log(`| ${measure} | ${figure(value)} ${unit} | ${comparison} |`);
}
