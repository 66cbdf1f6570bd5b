import { setImmediate as nextTurn } from 'node:timers/promises';

const SLICE_MS = 2;

/** Await it between the pieces of a long job, and live controls get the event loop every few milliseconds. */
export function pacer(): () => Promise<void> {
  let sliceStart = performance.now();
  return async () => {
    if (performance.now() - sliceStart < SLICE_MS) return;
    await nextTurn();
    sliceStart = performance.now();
  };
}

export async function eachInSlices<Item>(items: Iterable<Item>, use: (item: Item) => unknown): Promise<void> {
  const pace = pacer();
  for (const item of items) {
    use(item);
    await pace();
  }
}
