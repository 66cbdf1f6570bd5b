import { createCanvas, ImageData } from '@napi-rs/canvas';
import type { Picture } from '../workers/render/contract.ts';

export interface Tile {
  label: string;
  pictures: Picture[];
}

const PICTURE_HEIGHT = 64;
const LABEL_HEIGHT = 22;
const GAP = 4;
const MARGIN = 12;

const widthOf = ({ width, height }: Picture) => (width * PICTURE_HEIGHT) / height;

/** A contact sheet as a JPEG. Every tile is as wide as the first. */
export function contactSheet(tiles: Tile[], columns: number): Buffer {
  const tileWidth = tiles[0]!.pictures.reduce((sum, picture) => sum + widthOf(picture) + GAP, MARGIN - GAP);
  const tileHeight = LABEL_HEIGHT + PICTURE_HEIGHT;
  const sheet = createCanvas(
    MARGIN + columns * tileWidth,
    MARGIN + Math.ceil(tiles.length / columns) * tileHeight,
  );
  const pen = sheet.getContext('2d');
  pen.fillStyle = '#26262b';
  pen.fillRect(0, 0, sheet.width, sheet.height);
  pen.fillStyle = '#f0f0f0';
  pen.font = '13px "DejaVu Sans", Helvetica, Arial, sans-serif';
  pen.imageSmoothingEnabled = false;
  for (const [index, { label, pictures }] of tiles.entries()) {
    let x = MARGIN + (index % columns) * tileWidth;
    const y = LABEL_HEIGHT + Math.floor(index / columns) * tileHeight;
    pen.fillText(label, x, y - GAP - 1);
    for (const picture of pictures) {
      pen.drawImage(canvasOf(picture), x, y, widthOf(picture), PICTURE_HEIGHT);
      x += widthOf(picture) + GAP;
    }
  }
  return sheet.toBuffer('image/jpeg', 90);
}

function canvasOf({ width, height, pixels }: Picture) {
  const canvas = createCanvas(width, height);
  canvas.getContext('2d').putImageData(new ImageData(new Uint8ClampedArray(pixels), width, height), 0, 0);
  return canvas;
}
