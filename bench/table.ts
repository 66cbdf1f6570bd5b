import type { Row } from './scenario.ts';

const HEADINGS = ['Work', 'Ledloom', 'Baseline', 'Ratio', 'Target', 'Result', 'Packets lost'];
export const digits = new Intl.NumberFormat('en', { maximumSignificantDigits: 3 });

export type JudgedRow = ReturnType<typeof judge>;

/** A figure won while losing packets does not count. */
export function judge(row: Row) {
  const { ledloom, baseline, target, lost } = row;
  const ratio = 'timesLess' in target && baseline !== undefined ? baseline / ledloom : undefined;
  let reached;
  if ('timesLess' in target) reached = (ratio ?? 0) >= target.timesLess;
  else if ('atLeast' in target) reached = ledloom >= target.atLeast;
  else reached = 'under' in target ? ledloom < target.under : ledloom <= target.atMost;
  return { ...row, ratio, met: reached && !lost?.ledloom };
}

export function formatTable(rows: JudgedRow[]): string {
  return formatCells(HEADINGS, rows.map(cells));
}

/** Markdown, padded to read well in a terminal too. */
export function formatCells(headings: string[], rows: string[][]): string {
  const lines = [headings, ...rows];
  const widths = headings.map((_, column) => Math.max(...lines.map((line) => line[column]!.length)));
  lines.splice(
    1,
    0,
    widths.map((width) => '-'.repeat(width)),
  );
  return lines
    .map((line) => `| ${line.map((cell, column) => cell.padEnd(widths[column]!)).join(' | ')} |`)
    .join('\n');
}

function cells({ work, unit, ledloom, baseline, ratio, target, met, lost }: JudgedRow): string[] {
  const amount = (value: number | undefined, of = unit) =>
    value === undefined ? '' : `${digits.format(value)} ${of}`;
  let goal;
  if ('timesLess' in target) goal = amount(target.timesLess, '× less');
  else if ('atLeast' in target) goal = `≥ ${amount(target.atLeast)}`;
  else goal = 'under' in target ? `< ${amount(target.under)}` : `≤ ${amount(target.atMost)}`;
  const losses = `${lost?.ledloom ?? ''}${lost?.baseline ? ` (baseline ${lost.baseline})` : ''}`;
  return [work, amount(ledloom), amount(baseline), amount(ratio, '×'), goal, met ? 'met' : 'MISSED', losses];
}
