import { createCanvas, loadImage } from '@napi-rs/canvas';
import { imageSize } from 'image-size';
import type { SuppliedImage } from '../../../engine/formats/isf/shader.ts';

const LARGEST_SIDE = 4096;
const LARGEST_CUBE_SIDE = 512;
/** How PNG, JPEG, GIF, WebP and BMP begin. The decoder would also take SVG, which can name other files. */
const FIRST_BYTES = Buffer.from('\x89\xffGRB', 'latin1');

/** One picture file, or the six faces of a cube map from the top down. */
export async function decodePicture(files: Uint8Array[]): Promise<SuppliedImage> {
  if (!files.every((file) => FIRST_BYTES.includes(file[0] ?? 0)))
    throw new Error('It is no PNG, JPEG, GIF, WebP or BMP.');
  // From the header, since a file of a few kilobytes can decode to gigabytes.
  for (const { width, height } of files.map((file) => imageSize(file))) {
    if (Math.max(width, height) > LARGEST_SIDE)
      throw new Error(`It is ${width} × ${height} pixels, and no side may pass ${LARGEST_SIDE}.`);
  }
  const faces = await Promise.all(files.map((file) => loadImage(file)));
  const first = faces[0]!;
  const width = faces.length > 1 ? Math.min(first.width, LARGEST_CUBE_SIDE) : first.width;
  const faceHeight = faces.length > 1 ? width : first.height;
  const height = faceHeight * faces.length;
  const context = createCanvas(width, height).getContext('2d');
  context.setTransform(1, 0, 0, -1, 0, height);
  faces.forEach((face, index) => context.drawImage(face, 0, index * faceHeight, width, faceHeight));
  return {
    width,
    height,
    pixels: new Uint8Array(context.getImageData(0, 0, width, height).data),
    version: 0,
  };
}
