import { inputPath } from '../../engine/media/entries.ts';
import { findInput } from '../../engine/media/inputs.ts';
import { invalidField, Refusal } from '../../engine/refusal.ts';
import type { MediaHandle } from '../../workers/media/handle.ts';
import { protectShow, requireScopes } from '../access/rules.ts';
import { FRAME_HEADER_BYTES, LONGEST_PUSHED_SIDE } from '../contract/socket.ts';
import type { Caller } from '../wrapper/caller.ts';
import type { Store } from '../wrapper/store.ts';

/** What one socket pushes to an input. */
export class Pusher {
  private input: string | undefined;

  constructor(
    private readonly caller: Caller,
    private readonly store: Pick<Store, 'state'>,
    private readonly media: Pick<MediaHandle, 'push'>,
  ) {}

  /** Whether a binary message is a frame. */
  get active(): boolean {
    return this.input !== undefined;
  }

  choose(input: string): void {
    this.check(input);
    if (input !== this.input) this.leave();
    this.input = input;
  }

  push(frame: Buffer): void {
    this.check(this.input!);
    const pixels = frame.subarray(FRAME_HEADER_BYTES);
    const [width, height] = pixels.length > 0 ? [frame.readUInt16LE(0), frame.readUInt16LE(2)] : [1, 1];
    if (pixels.length !== width * height * 4 || Math.max(width, height) > LONGEST_PUSHED_SIDE) {
      throw new Refusal(
        'VALIDATION_FAILED',
        `A message of ${frame.length} bytes is no frame of the size that it states.`,
        `Send width and height, up to ${LONGEST_PUSHED_SIDE}, as little-endian 16-bit numbers, then RGBA from the top.`,
      );
    }
    this.media.push(inputPath(this.input!), { width, height, pixels, aspect: width / height });
  }

  leave(): void {
    if (this.input !== undefined) this.media.push(inputPath(this.input));
    this.input = undefined;
  }

  private check(input: string): void {
    const { caller, store } = this;
    caller.confirm?.();
    requireScopes(caller, ['control'], 'Pushing frames');
    protectShow(store.state, caller, 'pushing frames');
    if (findInput(store.state.library, input, 'input').source.kind === 'push') return;
    throw invalidField('input', 'takes no pushed frames', 'Make one of the kind "push" with create_input.');
  }
}
