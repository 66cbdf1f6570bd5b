import { EventEmitter } from 'node:events';
import type { TimeCodePosition } from '../../engine/formats/time-code.ts';

export interface TimeCode extends TimeCodePosition {
  source: 'midi' | 'artnet';
  /** When it arrived, on the engine's clock. `seconds` is the position at that moment. */
  time: number;
}

/**
 * Time code from the controllers that are enabled. While it runs, Art-Net gives a `code` every frame and MIDI every
 * second frame. A single one is a jump while stopped, and neither protocol says "stop": the codes just end.
 */
export class TimeCodeSource extends EventEmitter<{ code: [TimeCode] }> {}
