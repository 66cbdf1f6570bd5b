import { AUDIO, columnOf } from '../../engine/audio/frame.ts';
import type { audioOperations } from '../contract/audio.ts';
import type { Handlers } from './handler.ts';

const rounded = (value: number) => Math.round(value * 1000) / 1000 || 0;

export const audioHandlers: Handlers<typeof audioOperations> = {
  get_audio(_state, { bands, samples }, { audio }) {
    const frame = audio.read();
    const at = (name: keyof typeof AUDIO) => rounded(frame[AUDIO[name]]!);
    const columns = (part: 'spectrum' | 'waveform', length: number) =>
      Array.from({ length }, (_, column) => rounded(columnOf(frame, part, column, length)));
    return {
      ...audio.status,
      inputDecibels: Math.max(-100, Math.round(20 * Math.log10(frame[AUDIO.input]! * Math.SQRT2))),
      level: at('level'),
      bass: at('bass'),
      mid: at('mid'),
      high: at('high'),
      onset: at('onset'),
      onsets: at('onsets'),
      spectrum: columns('spectrum', bands),
      waveform: columns('waveform', samples),
    };
  },
};
