import { expect, test } from 'vitest';
import { decodePicture } from '../../../workers/render/backstage/decode-picture.ts';
import { pngBomb } from '../../fuzz/bombs.ts';

test('a picture is refused by the size in its header, before anything is decoded', async () => {
  const headerAlone = pngBomb(4097).subarray(0, 33);
  await expect(decodePicture([headerAlone])).rejects.toThrow('4097 × 4097');
});

test('every face of a cube is held to the limit', async () => {
  const faces = [8, 8, 8, 8, 8, 4097].map(pngBomb);
  await expect(decodePicture(faces)).rejects.toThrow('4097 × 4097');
  expect(await decodePicture(faces.fill(faces[0]))).toMatchObject({ width: 8, height: 48 });
});
