import { memoize } from '../../engine/memoize.ts';
import type { PlacedRig } from '../../engine/merge/placed-rig.ts';
import { sentColorReader } from '../../engine/merge/sent-colors.ts';
import { Refusal } from '../../engine/refusal.ts';
import { ledDots } from '../../engine/rig/led-dots.ts';
import type { Picture } from '../../workers/render/contract.ts';
import type { Api } from '../api.ts';
import { FRAME_HEADER_BYTES, type ServerMessage } from '../contract/socket.ts';

/** Keeps a tall canvas, or a huge rig, as cheap as a wide canvas. */
const MOST_PIXELS = 640 * 360;
const LEDS_IN_A_ROW = 256;

export interface StreamFrame {
  bytes: Buffer;
  /** The `leds` message that says what its pixels are, unless they are a picture. */
  legend?: string;
  /** What it cost this thread. */
  workMs?: number;
}

export type FrameSource = (width: number) => Promise<StreamFrame>;

export function encodeFrame({ width, height, pixels }: Picture): Buffer {
  const header = Buffer.alloc(FRAME_HEADER_BYTES);
  header.writeUInt16LE(width, 0);
  header.writeUInt16LE(height, 2);
  return Buffer.concat([header, pixels]);
}

export function canvasFrames({ store, renderer }: Pick<Api, 'store' | 'renderer'>): FrameSource {
  return async (width) => {
    const { canvas } = store.state.rig;
    const widest = Math.max(1, Math.floor(Math.sqrt((MOST_PIXELS * canvas.width) / canvas.height)));
    return { bytes: encodeFrame(await renderer.preview({ waitSeconds: 0, width: Math.min(width, widest) })) };
  };
}

const ledViewOf = memoize((placed: PlacedRig) => {
  const fixtures = placed.map.fixtures.map(({ mounted }) => mounted);
  const { box, leds, dots } = ledDots(fixtures, placed.rig.canvas, MOST_PIXELS);
  const layout = { ...box, dots: Buffer.from(dots.buffer).toString('base64') };
  const height = Math.max(1, Math.ceil(leds.length / LEDS_IN_A_ROW));
  return {
    legend: JSON.stringify({ type: 'leds', layout } satisfies ServerMessage),
    leds,
    read: sentColorReader(placed),
    // Used again for each frame: shared memory is freed only when every thread has collected it.
    sent: new Uint8Array(new SharedArrayBuffer(placed.space.size)),
    colors: new Uint8Array(4 * fixtures.reduce((sum, { pixelCount }) => sum + pixelCount, 0)),
    picture: { width: LEDS_IN_A_ROW, height, pixels: new Uint8Array(4 * LEDS_IN_A_ROW * height) },
  };
});

/** A pixel for each LED, from the bytes that were sent. */
export function ledFrames({ director, output }: Pick<Api, 'director' | 'output'>): FrameSource {
  return async () => {
    const { placed } = director.planner;
    const view = placed && ledViewOf(placed);
    if (view) await output.inspect(0, view.sent, { latest: true });
    if (!view || placed !== director.planner.placed) {
      throw new Refusal('SHOW_NOT_READY', 'The rig is changing.', 'The next frame will show it.');
    }
    const { legend, leds, read, sent, colors, picture } = view;
    const start = performance.now();
    read(sent, colors);
    const [from, to] = [new Int32Array(colors.buffer), new Int32Array(picture.pixels.buffer)];
    for (let dot = 0; dot < leds.length; dot++) to[dot] = from[leds[dot]!]! | 0xff000000;
    return { bytes: encodeFrame(picture), legend, workMs: performance.now() - start };
  };
}
