import { clsx } from 'clsx';
import { useRef } from 'react';
import type { Leds } from '../../api/client/socket.ts';
import { useFrames } from '../link/frames.ts';
import styles from './picture.module.css';
import { useSize } from './size.ts';

/** Beyond this, a phone cannot paint 30 frames a second. */
const MOST_PIXELS = 600_000;
/** Below this radius in pixels, round dots would beat against the screen's grid, so the LEDs touch. */
const ROUND_FROM = 2.5;
/** A dark LED still shows where it hangs. */
const UNLIT = 0x00_1c_18_16;

/** For each pixel that an LED covers: where it is, which LED, and how much of it as an alpha byte. */
function stencilOf({ dots, ...box }: Leds, room: { width: number; height: number }) {
  const largest = dots.reduce((most, value, at) => (at % 3 === 2 ? Math.max(most, value) : most), 0);
  const side = Math.max(box.width, box.height);
  const margin = ((largest / 65_535) * side) / 2;
  const [wide, high] = [box.width + 2 * margin, box.height + 2 * margin];
  const fitting = Math.min(room.width / wide, room.height / high) * devicePixelRatio;
  const scale = Math.min(fitting, Math.sqrt(MOST_PIXELS / (wide * high)));
  const [width, height] = [Math.max(1, Math.round(wide * scale)), Math.max(1, Math.round(high * scale))];
  const unit = (side * scale) / 65_535;
  const owners = new Int32Array(width * height).fill(-1);
  const cover = new Uint8Array(width * height);
  for (let led = 0; 3 * led < dots.length; led++) {
    const [x, y] = [dots[3 * led]! * unit + margin * scale, dots[3 * led + 1]! * unit + margin * scale];
    const half = (dots[3 * led + 2]! * unit) / 2;
    const round = half >= ROUND_FROM;
    const reach = round ? half : Math.max(half, 0.5);
    for (let row = Math.max(0, Math.floor(y - reach)); row < Math.min(height, y + reach); row++) {
      for (let column = Math.max(0, Math.floor(x - reach)); column < Math.min(width, x + reach); column++) {
        const share = round
          ? Math.min(1, 0.86 * half + 0.5 - Math.hypot(column + 0.5 - x, row + 0.5 - y))
          : 1;
        const at = row * width + column;
        if (255 * share > cover[at]!) [owners[at], cover[at]] = [led, 255 * share];
      }
    }
  }
  const image = new ImageData(width, height);
  return { image, words: new Uint32Array(image.data.buffer), owners, cover };
}

/** The rig's LEDs where they hang, in the colours that were sent to them. */
export function LedPicture({ className }: { className?: string }) {
  const ref = useRef<HTMLCanvasElement>(null);
  const room = useSize(ref);
  const made = useRef<{ leds: Leds; room: object; stencil: ReturnType<typeof stencilOf> }>(undefined);
  useFrames('rig', ({ leds, pixels }) => {
    const canvas = ref.current!;
    if (!leds || room.width === 0) return;
    if (made.current?.leds !== leds || made.current.room !== room) {
      made.current = { leds, room, stencil: stencilOf(leds, room) };
      Object.assign(canvas, {
        width: made.current.stencil.image.width,
        height: made.current.stencil.image.height,
      });
    }
    const { image, words, owners, cover } = made.current.stencil;
    const colors = new Uint32Array(pixels.buffer, pixels.byteOffset);
    for (let at = 0; at < words.length; at++) {
      if (owners[at]! >= 0) words[at] = (colors[owners[at]!]! & 0xff_ff_ff || UNLIT) | (cover[at]! << 24);
    }
    canvas.getContext('2d')!.putImageData(image, 0, 0);
  });
  return <canvas ref={ref} role="img" aria-label="The LEDs" className={clsx(styles.live, className)} />;
}
