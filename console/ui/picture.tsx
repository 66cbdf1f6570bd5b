import { clsx } from 'clsx';
import { useLayoutEffect, useRef } from 'react';
import { CONSOLE_STREAM_WIDTH } from '../../api/contract/socket.ts';
import { useFrames } from '../link/frames.ts';
import styles from './picture.module.css';
import { useSize } from './size.ts';

/** A still from `usePicture`, dark until it is there. It fills its box. */
export function Picture({ bitmap, className }: { bitmap: ImageBitmap | undefined; className?: string }) {
  const ref = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const canvas = Object.assign(ref.current!, { width: bitmap?.width ?? 16, height: bitmap?.height ?? 9 });
    if (bitmap) canvas.getContext('2d')!.drawImage(bitmap, 0, 0);
  }, [bitmap]);
  return <canvas ref={ref} aria-hidden className={clsx(styles.still, className)} />;
}

/** The moving canvas, whole and centred in its box. */
export function LivePicture({ className }: { className?: string }) {
  const ref = useRef<HTMLCanvasElement>(null);
  const width = Math.min(CONSOLE_STREAM_WIDTH, Math.ceil(useSize(ref).width) || Infinity);
  useFrames(width, (frame) => {
    const canvas = ref.current!;
    if (canvas.width !== frame.width || canvas.height !== frame.height) {
      Object.assign(canvas, { width: frame.width, height: frame.height });
      // A canvas smaller than was asked for is all there is, and its pixels are LEDs.
      canvas.style.imageRendering =
        frame.width * 2 < canvas.clientWidth && frame.width < width ? 'pixelated' : '';
    }
    canvas.getContext('2d')!.putImageData(new ImageData(frame.pixels, frame.width), 0, 0);
  });
  return (
    <canvas ref={ref} role="img" aria-label="The live picture" className={clsx(styles.live, className)} />
  );
}
