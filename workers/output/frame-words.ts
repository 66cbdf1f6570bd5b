const known = new WeakMap<Uint8Array, Int32Array>();

/** A frame as one word per LED. Frames come in the same few arrays, so nothing is allocated for most. */
export function wordsOf(frame: Uint8Array): Int32Array {
  let words = known.get(frame);
  if (!words) {
    words = new Int32Array(frame.buffer, frame.byteOffset, frame.length / Int32Array.BYTES_PER_ELEMENT);
    known.set(frame, words);
  }
  return words;
}
