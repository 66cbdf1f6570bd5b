/** Channels count from 1, as on every device's panel. */
export type MidiMessage =
  | { type: 'note' | 'cc' | 'program'; channel: number; number: number; value: number }
  | { type: 'bend'; channel: number; value: number }
  | { type: 'quarter-frame' | 'song-position'; value: number }
  | { type: 'sysex'; bytes: number[] }
  | { type: 'clock' | 'start' | 'continue' | 'stop' };

const SYSEX = 0xf0;
const END_OF_SYSEX = 0xf7;
/** Nothing that is read here is longer, so a sample dump takes no memory. */
const LONGEST_SYSEX = 64;
const REAL_TIME = new Map<number, MidiMessage>([
  [0xf8, { type: 'clock' }],
  [0xfa, { type: 'start' }],
  [0xfb, { type: 'continue' }],
  [0xfc, { type: 'stop' }],
]);

function dataBytesOf(status: number): number {
  if (status < SYSEX) return status >= 0xc0 && status < 0xe0 ? 1 : 2;
  return status === 0xf2 ? 2 : status === 0xf1 || status === 0xf3 ? 1 : 0;
}

/** A note's release has the value 0, however it was sent. Pressure and song select are passed over. */
function messageOf(status: number, [first = 0, second = 0]: number[]): MidiMessage | undefined {
  const channel = (status & 15) + 1;
  if (status === 0xf1) return { type: 'quarter-frame', value: first };
  if (status === 0xf2) return { type: 'song-position', value: first | (second << 7) };
  switch (status >> 4) {
    case 0x8:
      return { type: 'note', channel, number: first, value: 0 };
    case 0x9:
      return { type: 'note', channel, number: first, value: second };
    case 0xb:
      return { type: 'cc', channel, number: first, value: second };
    case 0xc:
      return { type: 'program', channel, number: first, value: 127 };
    case 0xe:
      return { type: 'bend', channel, value: first | (second << 7) };
  }
  return undefined;
}

/** Reads one MIDI 1.0 stream, cut anywhere: with running status, and real-time bytes inside other messages. */
export class MidiParser {
  private status = 0;
  private data: number[] = [];

  /** `onMalformed` is called for a message that was cut short, and for a data byte that belongs to none. */
  constructor(
    private readonly onMessage: (message: MidiMessage) => void,
    private readonly onMalformed: () => void,
  ) {}

  push(bytes: Iterable<number>): void {
    for (const byte of bytes) {
      if (byte < 0x80) this.takeData(byte);
      else if (byte < 0xf8) this.takeStatus(byte);
      else this.emit(REAL_TIME.get(byte));
    }
  }

  private takeStatus(byte: number): void {
    const { status, data } = this;
    this.status = byte === SYSEX || dataBytesOf(byte) > 0 ? byte : 0;
    this.data = [];
    if (status === SYSEX && byte === END_OF_SYSEX) {
      if (data.length <= LONGEST_SYSEX) this.onMessage({ type: 'sysex', bytes: data });
    } else if (data.length > 0) this.onMalformed();
  }

  private takeData(byte: number): void {
    const { status, data } = this;
    if (status === 0) return this.onMalformed();
    if (data.length <= LONGEST_SYSEX) data.push(byte);
    if (status === SYSEX || data.length < dataBytesOf(status)) return;
    this.data = [];
    // Only channel messages have a running status.
    if (status > SYSEX) this.status = 0;
    this.emit(messageOf(status, data));
  }

  private emit(message: MidiMessage | undefined): void {
    if (message) this.onMessage(message);
  }
}
