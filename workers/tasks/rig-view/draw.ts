import { createCanvas } from '@napi-rs/canvas';
import { boxAround } from '../../../engine/rig/led-dots.ts';
import type { Picture } from '../../render/contract.ts';
import { stampLed } from './dots.ts';
import { drawLabels, FONT } from './labels.ts';
import type { Box, Sketch } from './sketch.ts';
import { spacings } from './spacing.ts';
import { drawWire, markEnds } from './wiring.ts';

const BACKGROUND = '#0b0d11';
const CANVAS = '#14171d';
const CAPTION = '#9aa4b5';
const CAPTION_HEIGHT = 20;
const TALLEST = 1920;
/** Beyond this, the rings on chains' ends would be all that one sees. */
const MOST_MARKED_CHAINS = 1000;

export interface DrawOptions {
  width: number;
  wiring: boolean;
}

export function drawSketch(sketch: Sketch, { width, wiring }: DrawOptions): Picture {
  const { chains, colors, labels, addresses } = sketch;
  const { points, canvasBox, roomHeight } = fit(sketch, width);
  const height = roomHeight + CAPTION_HEIGHT;
  const pen = createCanvas(width, height).getContext('2d');
  pen.fillStyle = BACKGROUND;
  pen.fillRect(0, 0, width, height);
  pen.fillStyle = CANVAS;
  pen.fillRect(canvasBox.left, canvasBox.top, canvasBox.width, canvasBox.height);

  const gaps = spacings(points, chains);
  const radii = gaps.map((gap) => Math.min(width / 56, gap * (wiring ? 0.28 : 0.42)));
  if (wiring) chains.forEach((chain, index) => drawWire(pen, points, chain, gaps[index]!));

  const image = pen.getImageData(0, 0, width, height);
  // Each read of the image's own fields is a native call.
  const raster = { width, height, data: image.data };
  const color = new Uint8Array(3);
  chains.forEach(({ first, count, patched }, index) => {
    for (let led = first; led < first + count; led++) {
      for (let part = 0; part < 3; part++) color[part] = colors[4 * led + part]!;
      stampLed(raster, points[2 * led]!, points[2 * led + 1]!, radii[index]!, patched ? color : undefined);
    }
  });
  pen.putImageData(image, 0, 0);

  const marked = wiring && chains.length <= MOST_MARKED_CHAINS;
  if (marked) chains.forEach((chain, index) => markEnds(pen, points, chain, radii[index]!));
  const radiusOf = (led: number) => radii[chains.findIndex(({ first, count }) => led < first + count)]!;
  const written = drawLabels(pen, points, labels, radiusOf, { left: 0, top: 0, width, height: roomHeight });

  const unpatched = chains.filter(({ patched }) => !patched).length;
  const notes = [
    `Fixtures: ${chains.length}`,
    `LEDs: ${points.length / 2}`,
    unpatched > 0 && `Unpatched (orange): ${unpatched}`,
    marked && 'Green ring: first LED, red: last',
    written < addresses && `Addresses shown: ${written} of ${addresses}`,
  ];
  pen.font = FONT;
  pen.fillStyle = CAPTION;
  pen.textBaseline = 'middle';
  pen.fillText(notes.filter(Boolean).join('  ·  '), 8, roomHeight + CAPTION_HEIGHT / 2 - 2);
  return { width, height, pixels: new Uint8Array(pen.getImageData(0, 0, width, height).data.buffer) };
}

/** Scales the canvas, and any LEDs that hang outside it, into the picture. */
function fit({ canvas, positions }: Sketch, width: number) {
  const margin = width / 32;
  const { left, top, width: wide, height: high } = boxAround([positions], canvas);
  const scale = Math.min((width - 2 * margin) / wide, (TALLEST - CAPTION_HEIGHT - 2 * margin) / high);
  const canvasBox: Box = {
    left: (width - wide * scale) / 2 - left * scale,
    top: margin - top * scale,
    width: canvas.width * scale,
    height: canvas.height * scale,
  };
  const points = positions.map(
    (value, at) => (at % 2 === 0 ? canvasBox.left : canvasBox.top) + value * scale,
  );
  return { points, canvasBox, roomHeight: Math.round(high * scale + 2 * margin) };
}
