import { messageOf, Refusal } from '../engine/refusal.ts';

const MOST_FIELDS = 12;

/** JSON for `jq`. Whoever pipes it does not see it, and so is told its size and shape on standard error. */
export function printJson(value: unknown): void {
  const text = `${JSON.stringify(value, null, 2)}\n`;
  print(text);
  if (!process.stdout.isTTY) console.error(`${Buffer.byteLength(text)} bytes: ${shapeOf(value, 3)}`);
}

/** Columns at a terminal, and otherwise JSON. */
export function printList<Item>(items: readonly Item[], columnsOf: (item: Item) => string[]): void {
  if (!process.stdout.isTTY) return printJson(items);
  const rows = items.map(columnsOf);
  const widths = rows[0]?.map((_cell, column) => Math.max(...rows.map((row) => row[column]!.length)));
  const lines = rows.map((row) => row.map((cell, column) => cell.padEnd(widths![column]!)).join('  '));
  print(
    `${lines.map((line) => line.slice(0, process.stdout.columns || undefined).trimEnd()).join('\n') || 'None.'}\n`,
  );
}

export function print(content: string | Uint8Array): void {
  // A reader such as `head` may stop early.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error;
  });
  process.stdout.write(content);
}

/** As in `{data: {items: [25 × {number, name}], page: {…}}, etag}`. */
function shapeOf(value: unknown, depth: number): string {
  if (Array.isArray(value)) {
    const item = shapeOf(value[0], Math.min(depth, 1));
    return `[${value.length}${item && ` × ${item}`}]`;
  }
  if (typeof value !== 'object' || value === null || depth === 0) return '';
  const fields = Object.entries(value).filter(([, inner]) => inner !== undefined);
  const shown = fields.slice(0, MOST_FIELDS).map(([name, inner]) => {
    const shape = shapeOf(inner, depth - 1);
    return (/^\w+$/.test(name) ? name : JSON.stringify(name)) + (shape && `: ${shape}`);
  });
  return `{${shown.join(', ')}${fields.length > shown.length ? ', …' : ''}}`;
}

/** A file's own words must not steer the terminal. */
export const printable = (text: string) => text.replace(/\p{Cc}/gu, ' ');

export const warn = (message: string) => console.error(printable(`warning: ${message}`));

/** What went wrong and, if that is known, what to do about it. */
export function withHint(error: unknown): string {
  const message = messageOf(error);
  return error instanceof Refusal ? `${message.replace(/\.?$/, '.')} ${error.hint}` : message;
}
