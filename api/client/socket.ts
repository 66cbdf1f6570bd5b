import { operationNamed } from '../contract/operations.ts';
import {
  FRAME_HEADER_BYTES,
  HEARTBEAT_MS,
  SOCKET_PATH,
  SOCKET_PROTOCOL,
  type Change,
  type ClientMessage,
  type LedLayout,
  type PreviewWish,
  type ServerMessage,
} from '../contract/socket.ts';
import { DEFAULT_TIMEOUT_MS, DEFAULT_URL, createClient, type ClientOptions } from './client.ts';
import { ApiError } from './error.ts';
import type { InputOf, OperationName, OutputOf, Reply, WriteOptions } from './types.ts';

const FIRST_RETRY_MS = 100;
const LONGEST_RETRY_MS = 2000;
const SILENCE_MS = 4 * HEARTBEAT_MS;

/** What is needed of the standard WebSocket, which that of the package `ws` has too. */
interface StandardSocket {
  binaryType: string;
  addEventListener(type: 'message', listener: (event: { data: unknown }) => void): void;
  addEventListener(type: 'close' | 'error', listener: () => void): void;
  send(text: string): void;
  close(): void;
}

export type Leds = Omit<LedLayout, 'dots'> & { dots: Uint16Array };

/** Ready for `new ImageData(pixels, width, height)`. */
export interface Frame {
  width: number;
  height: number;
  pixels: Uint8ClampedArray<ArrayBuffer>;
  /** In the rig view, where the LED of each pixel hangs. It is the same object until the rig changes. */
  leds?: Leds;
}

export interface SocketOptions extends ClientOptions {
  /** In place of the global one. */
  WebSocket?: new (url: string, protocols: string[]) => StandardSocket;
  /** Also after every reconnection. Changes may have been missed, so read again whatever is shown. */
  onOpen?: (caller: { name: string; scopes: readonly string[]; version: string }) => void;
  /** After the connection is lost, and after each failed attempt. `UNAUTHORIZED` asks for a token. */
  onLost?: (why: ApiError) => void;
  onChange?: (change: Change) => void;
  onFrame?: (frame: Frame) => void;
  /** For a message that is no call, such as audio. */
  onRefused?: (why: ApiError) => void;
}

interface Waiting {
  resolve(reply: Reply<unknown>): void;
  reject(error: ApiError): void;
}

/** A WebSocket to the engine that reconnects by itself until it is closed. */
export class EngineSocket {
  private socket: StandardSocket | undefined;
  private open = false;
  private closed = false;
  private attempts = 0;
  private failures = 0;
  /** Runs out when the engine has gone silent, or when it is time to try again. */
  private timer: ReturnType<typeof setTimeout> | undefined;
  private wish: Partial<PreviewWish> | undefined;
  private leds: Leds | undefined;
  private lastId = 0;
  private readonly waiting = new Map<unknown, Waiting>();

  constructor(private readonly options: SocketOptions) {
    this.connect();
  }

  /** A call is never held back or sent again: a cue that fires late is worse than one that is refused. */
  async call<Name extends OperationName | (string & {})>(
    name: Name,
    input?: InputOf<Name>,
    { dryRun, ifMatch }: WriteOptions = {},
  ): Promise<Reply<OutputOf<Name>>> {
    if (!this.open) throw unreachable('The socket is not connected, and the call was not sent.');
    const id = ++this.lastId;
    this.send({ type: 'call', id, operation: name, input, dryRun, ifMatch });
    const giveUp = () => {
      if (this.open) this.send({ type: 'cancel', id });
      this.waiting.get(id)?.reject(unreachable('The engine did not answer in time.'));
    };
    const timer = setTimeout(giveUp, this.options.timeoutMs ?? DEFAULT_TIMEOUT_MS);
    try {
      const reply = await new Promise<Reply<unknown>>((resolve, reject) =>
        this.waiting.set(id, { resolve, reject }),
      );
      const isPicture = operationNamed(name)?.picture;
      return (isPicture ? { ...reply, data: withBytes(reply.data) } : reply) as Reply<OutputOf<Name>>;
    } finally {
      clearTimeout(timer);
      this.waiting.delete(id);
    }
  }

  /** Asks for frames, from now on and after reconnections. `{fps: 0}` stops them. */
  preview(wish: Partial<PreviewWish> = {}): void {
    this.wish = wish;
    if (this.open) this.send({ type: 'preview', ...wish });
  }

  /** Mono samples from −1 to 1, as Web Audio gives them. They are dropped while it is disconnected. */
  audio(samples: Float32Array, sampleRate: number): void {
    if (!this.open) return;
    const letters = Array.from(samples, (sample) => {
      const word = Math.round(Math.max(-1, Math.min(1, sample)) * 32_767);
      return String.fromCharCode(word & 255, (word >> 8) & 255);
    });
    this.send({ type: 'audio', sampleRate, samples: btoa(letters.join('')) });
  }

  /** Tries again without the pause, for when the reason is known to have gone, such as after signing in. */
  retry(): void {
    if (this.open || this.closed) return;
    this.drop();
    this.connect();
  }

  close(): void {
    this.closed = true;
    this.drop();
  }

  private connect(): void {
    this.attempts++;
    const { url = DEFAULT_URL, token, surface } = this.options;
    const Socket: NonNullable<SocketOptions['WebSocket']> = this.options.WebSocket ?? WebSocket;
    const offers = [token && `token.${token.replace(/\W/g, '-')}`, surface && `surface.${surface}`];
    const address = new URL(SOCKET_PATH, url).href.replace(/^http/, 'ws');
    const socket = (this.socket = new Socket(address, [
      SOCKET_PROTOCOL,
      ...offers.flatMap((offer) => offer || []),
    ]));
    socket.binaryType = 'arraybuffer';
    socket.addEventListener('message', ({ data }) => socket === this.socket && this.receive(data));
    for (const type of ['close', 'error'] as const) {
      socket.addEventListener(type, () => void (socket === this.socket && this.reconnect()));
    }
    this.expectTraffic();
  }

  private receive(data: unknown): void {
    this.expectTraffic();
    if (typeof data !== 'string')
      return this.options.onFrame?.({ ...frameIn(data as ArrayBuffer), leds: this.leds });
    const message = JSON.parse(data) as ServerMessage;
    if (message.type === 'hello') {
      [this.open, this.failures, this.leds] = [true, 0, undefined];
      if (this.wish) this.preview(this.wish);
      this.options.onOpen?.(message);
    } else if (message.type === 'change') {
      this.options.onChange?.(message);
    } else if (message.type === 'leds') {
      const { layout } = message;
      this.leds = layout ? { ...layout, dots: new Uint16Array(bytesOf(layout.dots).buffer) } : undefined;
    } else if (message.type === 'result') {
      const { type: _type, id, ...reply } = message;
      this.waiting.get(id)?.resolve(reply);
    } else if (message.type === 'error') {
      if (message.id === undefined) this.options.onRefused?.(ApiError.from(message.problem));
      this.waiting.get(message.id)?.reject(ApiError.from(message.problem));
    }
  }

  private expectTraffic(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.reconnect(), SILENCE_MS);
  }

  private async reconnect(): Promise<void> {
    const { attempts } = this;
    this.drop();
    // A browser is never told why a socket failed, so REST is asked.
    const why = await createClient({ ...this.options, timeoutMs: HEARTBEAT_MS })
      .call('get_access')
      .then(
        () => unreachable('The socket was closed.'),
        (error: ApiError) => error,
      );
    if (this.closed || attempts !== this.attempts) return;
    const wait = Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** this.failures++);
    this.timer = setTimeout(() => this.connect(), wait);
    this.options.onLost?.(why);
  }

  private drop(): void {
    const { socket } = this;
    [this.socket, this.open] = [undefined, false];
    clearTimeout(this.timer);
    socket?.close();
    for (const call of this.waiting.values())
      call.reject(unreachable('The socket closed before the answer.'));
  }

  private send(message: ClientMessage): void {
    this.socket?.send(JSON.stringify(message));
  }
}

function frameIn(bytes: ArrayBuffer): Frame {
  const header = new DataView(bytes);
  const [width, height] = [header.getUint16(0, true), header.getUint16(2, true)];
  return { width, height, pixels: new Uint8ClampedArray(bytes, FRAME_HEADER_BYTES) };
}

function withBytes(data: unknown): object {
  const picture = data as { png: string };
  return { ...picture, png: bytesOf(picture.png) };
}

const bytesOf = (base64: string) => Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));

function unreachable(detail: string): ApiError {
  return new ApiError(
    'ENGINE_UNREACHABLE',
    detail,
    'Once it is connected, read the state before repeating a write.',
  );
}
