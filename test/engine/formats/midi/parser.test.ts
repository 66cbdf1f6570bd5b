import { describe, expect, it } from 'vitest';
import { MidiParser } from '../../../../engine/formats/midi/parser.ts';
import { MidiTimeCode } from '../../../../engine/formats/midi/time-code.ts';

function parse(...chunks) {
  const found = { messages: [], malformed: 0 };
  const parser = new MidiParser(
    (message) => found.messages.push(message),
    () => found.malformed++,
  );
  for (const chunk of chunks) parser.push(chunk);
  return found;
}

describe('the MIDI parser', () => {
  it('follows running status across chunks and around real-time bytes', () => {
    expect(parse([0x92, 60], [0xf8, 100, 60, 0xfe], [0, 0x82, 61, 64, 0xcf, 5, 0xe0, 1, 64])).toEqual({
      malformed: 0,
      messages: [
        { type: 'clock' },
        { type: 'note', channel: 3, number: 60, value: 100 },
        { type: 'note', channel: 3, number: 60, value: 0 },
        { type: 'note', channel: 3, number: 61, value: 0 },
        { type: 'program', channel: 16, number: 5, value: 127 },
        { type: 'bend', channel: 1, value: 8193 },
      ],
    });
  });

  it('drops stray and cut bytes and long dumps, and reads on', () => {
    const dump = [0xf0, ...Array(5000).fill(1), 0xf7];
    expect(parse([7, 0xb0, 7], dump, [0xf2, 16, 0, 9], [0xb0, 7, 127])).toEqual({
      malformed: 3,
      messages: [
        { type: 'song-position', value: 16 },
        { type: 'cc', channel: 1, number: 7, value: 127 },
      ],
    });
  });
});

describe('MIDI time code', () => {
  const positions = (bytes) => {
    const reader = new MidiTimeCode();
    return parse(bytes).messages.flatMap((message) => reader.read(message) ?? []);
  };
  // 01:37:52:16 at 25 fps.
  const pieces = [0x00, 0x11, 0x24, 0x33, 0x45, 0x52, 0x61, 0x72];
  const sent = (values) => values.flatMap((value) => [0xf1, value]);

  it('adds the time that eight quarter frames take, and ignores a run with a hole', () => {
    const found = positions(sent([...pieces.slice(5), ...pieces.toSpliced(3, 1), ...pieces]));
    expect(found).toEqual([{ fps: 25, seconds: expect.closeTo(5872 + 17.75 / 25, 9) }]);
  });

  it('reads full frames, counts drop-frame labels as real time, and drops impossible ones', () => {
    const full = (...fields) => positions([0xf0, 0x7f, 0x7f, 1, 1, ...fields, 0xf7]);
    expect(full(0x41, 0, 0, 0)[0].seconds).toBeCloseTo((107892 * 1001) / 30000, 9);
    expect(full(0x40, 1, 0, 2)[0].seconds).toBeCloseTo((1800 * 1001) / 30000, 9);
    expect(full(0x00, 0, 2, 12)).toEqual([{ seconds: 2.5, fps: 24 }]);
    expect(full(0x00, 0, 2, 24)).toEqual([]);
  });
});
