/** A hundred pictures of the default canvas, or seven of the largest. */
export const ROOM_BYTES = 64e6;

let used = 0;
const waiting: { bytes: number; begin: () => void }[] = [];

/**
 * Pictures are drawn faster than they are encoded, so a crowd of callers would pile them up. Past a fixed amount
 * of memory, each waits its turn before it draws. One that needs more than all of it runs alone.
 */
export async function withPictureRoom<Result>(bytes: number, work: () => Promise<Result>): Promise<Result> {
  await new Promise<void>((begin) => {
    waiting.push({ bytes, begin });
    admit();
  });
  try {
    return await work();
  } finally {
    used -= bytes;
    admit();
  }
}

function admit(): void {
  while (waiting[0] && (used === 0 || used + waiting[0].bytes <= ROOM_BYTES)) {
    const { bytes, begin } = waiting.shift()!;
    used += bytes;
    begin();
  }
}
