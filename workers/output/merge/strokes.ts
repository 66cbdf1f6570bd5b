import { EVERY_STEP, STROKE } from '../../../engine/merge/plan.ts';

/** Writes the strokes of a test pattern or of overrides that show in `step`. */
export function applyStrokes(strokes: Int32Array, bytes: Uint8Array, step: number): void {
  for (let row = 0; row < strokes.length; row += STROKE.width) {
    const offset = strokes[row + STROKE.offset]!;
    const count = strokes[row + STROKE.count]!;
    const stride = strokes[row + STROKE.stride]!;
    const value = strokes[row + STROKE.value]!;
    const own = strokes[row + STROKE.step]!;
    const pace = strokes[row + STROKE.pace]!;
    if (pace > 0) {
      const late = step - own;
      if (late >= 0 && late < count * pace && late % pace === 0)
        bytes[offset + (late / pace) * stride] = value;
    } else if (own === EVERY_STEP || own === step) {
      if (stride === 1) bytes.fill(value, offset, offset + count);
      else for (let at = offset; at < offset + count * stride; at += stride) bytes[at] = value;
    }
  }
}
