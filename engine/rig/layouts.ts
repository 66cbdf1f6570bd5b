import type { GridLayout, Layout } from './schema.ts';

type Visit = (x: number, y: number) => void;

export function pixelCount(layout: Layout): number {
  return layout.kind === 'grid' ? layout.columns * layout.rows : layout.points.length;
}

/** Visits each LED in wire order, with its position from 0 to 1 on the canvas. */
export function forEachPosition(layout: Layout, visit: Visit): void {
  if (layout.kind === 'grid') walkGrid(layout, visit);
  else for (const [x, y] of layout.points) visit(x, y);
}

function walkGrid({ columns, rows, wiring, start }: GridLayout, visit: Visit): void {
  const upwards = start.startsWith('bottom');
  let leftwards = start.endsWith('right');
  for (let line = 0; line < rows; line++) {
    const y = ((upwards ? rows - 1 - line : line) + 0.5) / rows;
    for (let step = 0; step < columns; step++) {
      visit(((leftwards ? columns - 1 - step : step) + 0.5) / columns, y);
    }
    if (wiring === 'serpentine') leftwards = !leftwards;
  }
}
