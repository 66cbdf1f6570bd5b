import type { AudioSettings } from '../engine/audio/schema.ts';
import { invalidField, Refusal } from '../engine/refusal.ts';
import { beatAt, type BeatGrid } from '../engine/tempo/beat-grid.ts';
import type { HeardBeat } from '../workers/audio/handle.ts';
import type { Runtime } from '../workers/runtime.ts';
import { protectShow, requireScopes } from './access/rules.ts';
import { SCOPES } from './contract/operation.ts';
import type { Call } from './wrapper/call.ts';
import type { Caller } from './wrapper/caller.ts';
import type { Store } from './wrapper/store.ts';

const TRACKER: Caller = { surface: 'audio', name: 'beat tracker', scopes: SCOPES };
/** Smaller differences are left, or the disk and the audit log would be written twice a second all night. */
const WORTH_ALIGNING = { bpm: 0.3, seconds: 0.02 };
/** Samples from two senders would be noise, so the first keeps the input until it has been quiet this long. */
const SENDER_HOLDS_SECONDS = 1;
/** A backlog of this much may arrive at once. */
const MOST_AHEAD_SECONDS = 2;

/** Keeps the audio thread in step with the settings, hands it a socket's samples, and lets its beat drive the tempo. */
export class AudioInput {
  private settings: AudioSettings | undefined;
  private sender: { caller: Caller; heardAt: number } | undefined;
  private heardUntil = 0;

  constructor(
    private readonly runtime: Pick<Runtime, 'audio' | 'now'>,
    private readonly store: Store,
    private readonly call: Call,
    private readonly libraryFolder: string,
  ) {}

  start(): void {
    this.runtime.audio.onBeat = (beat) => this.align(beat);
    this.store.on('change', () => this.follow());
    this.follow();
  }

  /** `bytes` are little-endian 16-bit samples. Each socket has a `caller` object of its own. */
  hear(caller: Caller, bytes: Buffer, sampleRate: number): void {
    const { state } = this.store;
    const now = this.runtime.now();
    caller.confirm?.();
    requireScopes(caller, ['control'], 'Sending audio');
    protectShow(state, caller, 'sending audio');
    if (!state.settings.audio.enabled || state.settings.audio.source !== 'socket') {
      const hint = 'Call update_settings with {"audio": {"enabled": true, "source": "socket"}}.';
      throw new Refusal('CONFLICT', 'The audio input is not listening to the socket.', hint);
    }
    if (bytes.length % 2 !== 0)
      throw invalidField('samples', 'has an odd number of bytes', 'Send 16-bit samples.');
    const { sender } = this;
    if (sender && sender.caller !== caller && now - sender.heardAt < SENDER_HOLDS_SECONDS)
      throw new Refusal(
        'CONFLICT',
        `${sender.caller.name} is sending audio on another socket.`,
        'Stop that one first.',
      );
    const heardUntil = Math.max(this.heardUntil, now) + bytes.length / 2 / sampleRate;
    if (heardUntil > now + MOST_AHEAD_SECONDS)
      throw new Refusal('LIMIT_EXCEEDED', 'Audio is coming faster than it plays.', 'Send it as it happens.');
    // A sender's clock may run a little fast, which must not add up over a night.
    this.heardUntil = heardUntil - (0.05 * bytes.length) / 2 / sampleRate;
    this.sender = { caller, heardAt: now };
    this.runtime.audio.hear(new Int16Array(Uint8Array.from(bytes).buffer), sampleRate);
  }

  private follow(): void {
    const { audio } = this.store.state.settings;
    if (audio !== this.settings) this.runtime.audio.follow((this.settings = audio), this.libraryFolder);
  }

  private align(beat: HeardBeat): void {
    const { settings, live } = this.store.state;
    if (!settings.audio.driveTempo || isInStep(live.tempo.grid, beat)) return;
    const input = { bpm: Math.round(beat.bpm * 100) / 100, secondsSinceBeat: this.runtime.now() - beat.time };
    // It is refused only while the engine stops or no show is open, and the next beat tries again.
    this.call('align_tempo', input, { caller: TRACKER }).catch(() => undefined);
  }
}

function isInStep({ shift = 0, ...grid }: BeatGrid, { bpm, time }: HeardBeat): boolean {
  const beat = beatAt(grid, time) + shift;
  const apart = (Math.abs(beat - Math.round(beat)) * 60) / bpm;
  return Math.abs(bpm - grid.bpm) < WORTH_ALIGNING.bpm && apart < WORTH_ALIGNING.seconds;
}
