import { PNG } from 'pngjs';
import { afterAll, expect, test } from 'vitest';
import { Refusal } from '../../../engine/refusal.ts';
import { createTaskPool } from '../../../workers/tasks/handle.ts';

const pool = createTaskPool(() => {});
afterAll(() => pool.close());

const [R, G, B, W] = ['ff0000ff', '00ff00ff', '0000ffff', 'ffffffff'];
const picture = { width: 2, height: 2, pixels: Buffer.from(R + G + B + W, 'hex') };

async function decoded(width) {
  const layout = { columns: 1, frameWidth: width, gap: 0 };
  const preview = await pool.makePreview({ frames: [picture], layout, glimpses: [] });
  const { data, ...png } = PNG.sync.read(preview.png);
  return [png.width, png.height, data.toString('hex')];
}

test('a picture is encoded as it is, top row first', async () => {
  expect(await decoded(2)).toEqual([2, 2, R + G + B + W]);
});

test('a small picture is enlarged with crisp pixels', async () => {
  expect(await decoded(4)).toEqual([4, 4, (R + R + G + G).repeat(2) + (B + B + W + W).repeat(2)]);
});

test('a refusal crosses the thread boundary whole', async () => {
  const refusal = await pool.readImport({ name: 'type.json', text: '{' }).catch((error) => error);
  expect(refusal).toBeInstanceOf(Refusal);
  expect(refusal).toMatchObject({ code: 'VALIDATION_FAILED', hint: expect.stringMatching(/\w/) });
});
