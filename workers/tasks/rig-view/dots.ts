/** An RGBA picture, as a canvas holds it. */
interface Raster {
  width: number;
  height: number;
  data: Uint8ClampedArray;
}

/** A dark LED must still show where it hangs. */
const DARK_LED = [40, 44, 52];
const RIM = [92, 100, 114];
const UNPATCHED_RIM = [200, 130, 40];
const RIM_FROM_RADIUS = 3;

/**
 * Stamps one LED. A canvas path for each would take seconds on a large rig, and would not keep its exact colour.
 * Without `rgb` it is unpatched, and only its rim is drawn.
 */
export function stampLed(
  raster: Raster,
  x: number,
  y: number,
  radius: number,
  rgb?: ArrayLike<number>,
): void {
  if (radius >= RIM_FROM_RADIUS) {
    stampDisc(raster, x, y, radius, rgb ? RIM : UNPATCHED_RIM);
    return stampDisc(raster, x, y, radius - 1, rgb ?? [0, 0, 0]);
  }
  const dark = rgb && rgb[0]! + rgb[1]! + rgb[2]! === 0;
  stampDisc(raster, x, y, radius, dark ? DARK_LED : (rgb ?? UNPATCHED_RIM));
}

function stampDisc(
  { width, height, data }: Raster,
  x: number,
  y: number,
  radius: number,
  rgb: ArrayLike<number>,
) {
  // Soft edges on tiny dots beat against the pixel grid, so those are crisp.
  const crisp = radius < 1.5;
  const right = Math.min(width - 1, Math.floor(x + radius));
  const bottom = Math.min(height - 1, Math.floor(y + radius));
  for (let row = Math.max(0, Math.floor(y - radius)); row <= bottom; row++) {
    for (let column = Math.max(0, Math.floor(x - radius)); column <= right; column++) {
      const cover = crisp ? 1 : Math.min(1, radius + 0.5 - Math.hypot(column + 0.5 - x, row + 0.5 - y));
      if (cover <= 0) continue;
      const at = (row * width + column) * 4;
      for (let part = 0; part < 3; part++) data[at + part]! += (rgb[part]! - data[at + part]!) * cover;
    }
  }
}
