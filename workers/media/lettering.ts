import { createCanvas, type SKRSContext2D } from '@napi-rs/canvas';
import { type FeedPicture, FOLD_LENGTH, type Lettering, MAX_FEED_PIXELS } from '../../engine/media/feed.ts';
import { pixelFontCovers } from '../../engine/media/pixel-font.ts';
import type { Size } from '../../engine/plan/plan.ts';
import { type Face, FAMILIES, findFamily, installedFace, pixelFace } from './faces.ts';
import { premultiply } from './ring.ts';

/** Below this size an outline font is a blur, and `auto` takes the pixel font. */
const SMALLEST_CLEAR_SIZE = 12;
const SMALLEST_SIZE = 5;
/** After a space, and between characters of scripts that have none. */
const BREAKS = /(?<= )(?! )|(?<=[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}、。，])(?=\p{L})/u;

interface Layout {
  face: Face;
  lines: string[];
  above: number;
  lineStep: number;
  width: number;
  height: number;
}

export interface Drawn {
  picture: FeedPicture;
  /** Of the text before it is folded. */
  shape: Size;
  fault: string;
}

/** White text on nothing, with a pixel for each cell of `grid`. */
export function drawText(given: string, lettering: Lettering, grid: Size): Drawn {
  const text = given.replace(/\r\n?/g, '\n').replace(lettering.scrolls ? /\p{Cc}/gu : /(?!\n)\p{Cc}/gu, ' ');
  const { layout, fault } = chooseLayout(text, lettering, grid);
  const shape = { width: lettering.scrolls ? Math.max(1, layout.width) : grid.width, height: grid.height };
  const folds = lettering.scrolls ? Math.ceil(shape.width / FOLD_LENGTH) : 1;
  const [width, height] = [folds > 1 ? FOLD_LENGTH : shape.width, folds * grid.height];
  if (width * height > MAX_FEED_PIXELS) {
    const coarser = (side: number) => Math.max(1, Math.floor(side * 0.75));
    return drawText(text, lettering, { width: coarser(grid.width), height: coarser(grid.height) });
  }

  const context = createCanvas(width, height).getContext('2d');
  context.fillStyle = 'white';
  for (let fold = 0; fold < folds; fold++) {
    context.save();
    // The shader counts folds from the bottom.
    context.translate(-fold * FOLD_LENGTH, (folds - 1 - fold) * grid.height);
    drawCentred(context, layout, shape);
    context.restore();
  }
  const { data } = context.getImageData(0, 0, width, height);
  premultiply(data);
  const pixels = new Uint8Array(data.buffer, data.byteOffset, data.length);
  return { picture: { width, height, pixels, aspect: grid.width / grid.height }, shape, fault };
}

function drawCentred(context: SKRSContext2D, { face, lines, above, lineStep, height }: Layout, area: Size) {
  const top = Math.max(0, Math.floor((area.height - height) / 2));
  lines.forEach((line, index) => {
    const left = Math.max(0, Math.floor((area.width - face.width(line)) / 2));
    face.draw(context, line, left, top + above + index * lineStep);
  });
}

function chooseLayout(text: string, { font, bold, size, scrolls }: Lettering, grid: Size) {
  const room = { width: scrolls ? Infinity : grid.width, height: Math.round(grid.height * size) };
  const inPixels = () => {
    const layout = largest(text, room, pixelFace, 1);
    // A time that is too wide for a small panel goes on two lines.
    const stacked = text.replace(/(?<=\d):(?=\d)/g, '\n');
    return layout.width > room.width && grid.height > 10 ? largest(stacked, room, pixelFace, 1) : layout;
  };
  const name = font.trim().toLowerCase();
  if (name === 'pixel') return { layout: inPixels(), fault: '' };
  const family = findFamily(name);
  // Small bold letters run together.
  const faceAt = (cells: number) => installedFace(family, bold && cells >= SMALLEST_CLEAR_SIZE, cells);
  const layout = largest(text, room, faceAt, SMALLEST_SIZE);
  const isClear = layout.face.size >= SMALLEST_CLEAR_SIZE || !pixelFontCovers(text);
  const isKnown = family !== undefined || name === 'auto' || name === '';
  return {
    layout: family || (FAMILIES.length > 0 && isClear) ? layout : inPixels(),
    fault: isKnown
      ? ''
      : `The font "${font}" is not installed. There are ${FAMILIES.slice(0, 40).join(', ') || 'none'}.`,
  };
}

/** The text at the largest size that fits `room`, or else at the smallest. */
function largest(text: string, room: Size, faceAt: (size: number) => Face, smallest: number): Layout {
  let best = layOut(text, faceAt(smallest), room.width);
  for (let low = smallest + 1, high = room.height * 2; low <= high;) {
    const size = (low + high) >> 1;
    const layout = layOut(text, faceAt(size), room.width);
    if (layout.width > room.width || layout.height > room.height) high = size - 1;
    else [best, low] = [layout, size + 1];
  }
  return best;
}

function layOut(text: string, face: Face, widest: number): Layout {
  const lines = text.split('\n').flatMap((paragraph) => wrap(paragraph, face, widest));
  const { above, below, gap } = face.heights(text);
  const lineStep = above + below + gap;
  const width = Math.max(...lines.map((line) => face.width(line)));
  return { face, lines, above, lineStep, width, height: lines.length * lineStep - gap };
}

function wrap(paragraph: string, face: Face, widest: number): string[] {
  if (widest === Infinity) return [paragraph];
  const lines = [''];
  for (const word of paragraph.split(BREAKS)) {
    const line = lines.at(-1)!;
    if (line && face.width((line + word).trimEnd()) > widest) lines.push(word);
    else lines[lines.length - 1] = line + word;
  }
  return lines.map((line) => line.trimEnd());
}
