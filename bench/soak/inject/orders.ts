export type ThreadName = 'render' | 'output' | 'media' | 'audio' | 'video' | 'pool';

export type Order =
  /** Ends it at once, with no chance to tidy up. */
  | ['kill', ThreadName]
  /** Makes it throw, as a bug would. */
  | ['crash', 'render' | 'output']
  /** Loops for good in JavaScript, as a bug would. */
  | ['loop', 'output']
  /** Spins for good in native code, which nothing can interrupt. It begins between frames, so no look is to blame. */
  | ['hang', 'render'];

/** In Linux's abstract namespace, so a killed engine leaves no file behind. */
export const socketOf = (enginePid: number) => `\0ledloom-faults-${enginePid}`;
