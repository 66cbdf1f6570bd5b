import type { Venue } from '../build.ts';
import type { Inventor } from '../invent.ts';
import type { Call } from '../surfaces.ts';

/** Calls the operations of one subject, and takes away what it has added. */
export type Tour = (call: Call, venue: Venue, invent: Inventor) => Promise<void>;
