import type { WebSocket } from 'ws';
import { Refusal } from '../../engine/refusal.ts';
import { CLOSED_UNAUTHORIZED, type ServerMessage } from '../contract/socket.ts';
import type { Caller } from '../wrapper/caller.ts';

/** Above this, a client gets nothing new until it has read what waits for it. */
const BACKLOG_BYTES = 256 * 1024;
/** Only replies to calls that were already running can take it this far. */
const MOST_BACKLOG_BYTES = 32 * 1024 * 1024;
const FRAMES_IN_FLIGHT = 3;
const SILENCE_MS = 30_000;

/** One open socket. Nothing here ever waits for the client. */
export class Peer {
  private lastHeard = performance.now();
  private framesSent = 0;
  private framesReceived = 0;
  private legend: string | undefined;

  constructor(
    readonly socket: WebSocket,
    readonly caller: Caller,
  ) {
    socket.on('pong', (data) => {
      this.lastHeard = performance.now();
      this.framesReceived = Number(String(data)) || this.framesReceived;
    });
  }

  get open(): boolean {
    return this.socket.readyState === this.socket.OPEN;
  }

  get keepsUp(): boolean {
    return this.socket.bufferedAmount < BACKLOG_BYTES;
  }

  /** The kernel would buffer seconds of stale frames, so each is followed by a ping whose pong says that it arrived. */
  get wantsFrame(): boolean {
    return this.keepsUp && this.framesSent - this.framesReceived < FRAMES_IN_FLIGHT;
  }

  /** Closes the socket if its token has been revoked, or a key is now required. */
  stillAdmitted(): boolean {
    if (!this.open) return false;
    try {
      this.caller.confirm?.();
      return true;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.socket.close(CLOSED_UNAUTHORIZED, error.message);
      return false;
    }
  }

  /** A message for many, or a very large one, is given encoded. */
  send(message: ServerMessage | string | Buffer): void {
    if (this.socket.bufferedAmount > MOST_BACKLOG_BYTES) this.socket.terminate();
    const isEncoded = typeof message === 'string' || Buffer.isBuffer(message);
    if (this.open) this.socket.send(isEncoded ? message : JSON.stringify(message), { binary: false });
  }

  /** `legend` is the `leds` message that a frame of LEDs needs. It is sent when it changes. */
  sendFrame(frame: Buffer, legend?: string): void {
    if (legend !== this.legend) this.send((this.legend = legend) ?? { type: 'leds', layout: null });
    this.socket.send(frame);
    this.socket.ping(String(++this.framesSent));
  }

  /** Pings find a client that has vanished. Pages cannot see them, so they get a message as well. */
  heartbeat(): void {
    if (performance.now() - this.lastHeard > SILENCE_MS) return this.socket.terminate();
    if (!this.open || !this.keepsUp) return;
    this.socket.ping(String(this.framesSent));
    this.send({ type: 'heartbeat' });
  }
}
