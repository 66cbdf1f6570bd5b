import { digits, formatCells } from '../table.ts';
import type { Row } from './row/handle.ts';

export function formatRow(row: Row): string {
  const heading = `${row.title} (${row.name}): ${row.result}`;
  if (row.whyNotRun) return `${heading}\n  ${row.whyNotRun}\n`;
  const lines = [
    `Longest gap: ${gapOf(row)}`,
    `Lost: ${lossesOf(row)}`,
    ...row.figures.map(({ name, value, unit }) => `${name}: ${digits.format(value)} ${unit}`.trim()),
    ...row.checks.map(({ claim, held }) => `${held ? 'held  ' : 'FAILED'} ${claim}`),
  ];
  return `${heading}\n${lines.map((line) => `  ${line}\n`).join('')}`;
}

export function formatSummary(rows: Row[]): string {
  return formatCells(
    ['Fault', 'Longest gap', 'Lost', 'Result'],
    rows.map((row) => [row.title, gapOf(row), lossesOf(row), row.result]),
  );
}

function gapOf({ longestGapMs }: Row): string {
  return longestGapMs === undefined ? '-' : `${digits.format(longestGapMs)} ms`;
}

function lossesOf({ lost }: Row): string {
  const counts = Object.entries(lost);
  if (counts.length === 0) return '-';
  return counts.flatMap(([what, count]) => (count > 0 ? `${count} ${what}` : [])).join(', ') || 'nothing';
}
