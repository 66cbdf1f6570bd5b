import type { Picture } from '../render/contract.ts';

/** A small picture, and when it was showing. */
export interface Glimpse {
  seconds: number;
  picture: Picture;
}

// After WCAG's general flash: a rise and a fall of a tenth of full luminance, over a quarter of the area.
const LEAST_CHANGE = 0.1;
const LEAST_AREA = 0.25;

const LINEAR = Array.from({ length: 256 }, (_, level) => (level / 255) ** 2.2);

/** The most flashes that a quarter of the pixels each go through within one second. */
export function flashesPerSecond(glimpses: Glimpse[]): number {
  const { width, height } = glimpses[0]!.picture;
  // The canvas may have been resized in between.
  const alike = glimpses.filter(({ picture }) => picture.width === width && picture.height === height);
  const changes = Array.from({ length: width * height }, (_, pixel) =>
    mostInASecond(changeTimes(alike, pixel * 4)),
  );
  return changes.sort((a, b) => b - a)[Math.ceil(changes.length * LEAST_AREA) - 1]! / 2;
}

/** When one pixel's luminance turned round. A slow fade in one direction is one change. */
function changeTimes(glimpses: Glimpse[], at: number): number[] {
  const times: number[] = [];
  let [lowest, highest, direction] = [Infinity, -Infinity, 0];
  for (const { seconds, picture } of glimpses) {
    const { pixels } = picture;
    const luminance =
      0.2126 * LINEAR[pixels[at]!]! + 0.7152 * LINEAR[pixels[at + 1]!]! + 0.0722 * LINEAR[pixels[at + 2]!]!;
    lowest = Math.min(lowest, luminance);
    highest = Math.max(highest, luminance);
    const rose = direction <= 0 && luminance - lowest >= LEAST_CHANGE;
    const fell = direction >= 0 && highest - luminance >= LEAST_CHANGE;
    if (!rose && !fell) continue;
    times.push(seconds);
    direction = rose ? 1 : -1;
    lowest = highest = luminance;
  }
  return times;
}

function mostInASecond(times: number[]): number {
  let [most, first] = [0, 0];
  for (const [last, time] of times.entries()) {
    // Just short of a second, or rounding would count both ends of a steady strobe.
    while (time - times[first]! > 0.99) first++;
    most = Math.max(most, last - first + 1);
  }
  return most;
}
