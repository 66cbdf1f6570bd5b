import { snapped } from '../../ui/numbers.ts';

/** Steps of time that read well, in seconds. */
const STEPS = [
  0.01, 0.02, 0.05, 0.1, 0.25, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 10_800,
];
const LONGEST_STEP = 21_600;

/** The least step that takes up that many pixels. */
export const stepOver = (pixels: number, pixelsPerSecond: number) =>
  STEPS.find((step) => step * pixelsPerSecond >= pixels) ?? LONGEST_STEP;

/** Such as `1:05.25`, or `1:00:00`. By default with as many decimals as it has. */
export function formatTime(time: number, decimals?: number): string {
  const [whole = '', fraction = ''] = Math.abs(time)
    .toFixed(decimals ?? 3)
    .split('.');
  const parts = [Number(whole) / 3600, (Number(whole) / 60) % 60, Number(whole) % 60].map(Math.floor);
  const clock = parts.slice(parts[0] ? 0 : 1).map((part, index) => String(part).padStart(index ? 2 : 1, '0'));
  const shown = decimals === undefined ? fraction.replace(/0+$/, '') : fraction;
  return `${time < 0 ? '−' : ''}${clock.join(':')}${shown && `.${shown}`}`;
}

/** Seconds, or minutes and seconds, or hours too. Anything else gives NaN. */
export function readTime(text: string): number {
  const plain = text.trim().replace(',', '.').replace(/\s*s$/i, '');
  if (!/^(\d+:){0,2}(\d+\.?\d*|\.\d+)$/.test(plain)) return NaN;
  return snapped(
    plain.split(':').reduce((sum, part) => sum * 60 + Number(part), 0),
    0.001,
  );
}
