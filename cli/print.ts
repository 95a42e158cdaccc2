/** Names come from the map and paths from anywhere, and neither may send commands to the terminal. */
const asText = (line: string): string => line.replace(/\p{Cc}/gu, ' ');

export function print(lines: readonly string[]): void {
  process.stdout.write(`${lines.map(asText).join('\n')}\n`);
}

export function printJson(value: unknown): void {
  process.stdout.write(`${JSON.stringify(value)}\n`);
}

export function printError(line: string): void {
  process.stderr.write(`${asText(line)}\n`);
}

export function count(amount: number): string {
  return String(Math.round(amount)).replace(/\B(?=(\d{3})+$)/g, ',');
}
