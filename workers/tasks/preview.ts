import type { Picture } from '../render/contract.ts';
import { type Figures, figuresOf } from './figures.ts';
import { flashesPerSecond, type Glimpse } from './flashes.ts';
import { encodePng, enlarge } from './png.ts';

/** Shows between the frames of a sheet, so that a black frame is told from an empty place. */
const BACKGROUND = Uint8Array.of(96, 96, 96, 255);

export interface SheetLayout {
  columns: number;
  frameWidth: number;
  gap: number;
}

export interface PreviewJob {
  frames: Picture[];
  layout: SheetLayout;
  glimpses: Glimpse[];
}

export function makePreview({ frames, layout, glimpses }: PreviewJob) {
  const picture = frames.length > 1 ? contactSheet(frames, layout) : frames[0]!;
  const figures: Figures & { flashesPerSecond?: number } = figuresOf(frames);
  if (glimpses.length > 0) figures.flashesPerSecond = flashesPerSecond(glimpses);
  return { png: encodePng({ picture, width: layout.frameWidth }), ...figures };
}

function contactSheet(frames: Picture[], { columns, frameWidth, gap }: SheetLayout): Picture {
  const tiles = frames.map((frame) => enlarge(frame, frameWidth));
  const rowHeight = Math.max(...tiles.map((tile) => tile.height)) + gap;
  const width = columns * (frameWidth + gap) - gap;
  const height = Math.ceil(tiles.length / columns) * rowHeight - gap;
  const pixels = Buffer.alloc(width * height * 4, BACKGROUND);
  const rowBytes = frameWidth * 4;
  for (const [index, tile] of tiles.entries()) {
    const [left, top] = [(index % columns) * (frameWidth + gap), Math.floor(index / columns) * rowHeight];
    for (let y = 0; y < tile.height; y++) {
      pixels.set(tile.pixels.subarray(y * rowBytes, (y + 1) * rowBytes), ((top + y) * width + left) * 4);
    }
  }
  return { width, height, pixels };
}
