import { isDeepStrictEqual } from 'node:util';
import type { Destination } from '../../engine/rig/destination.ts';
import { now } from '../shared/clock.ts';
import { ERRORS, PACKETS_SENT } from './contract.ts';
import { Pacer } from './pacer.ts';
import { findPath, hasComeNear, isStillThere } from './path.ts';
import { errorCode, type Batch, type OpenSocket, type PacketSocket, type Path } from './socket.ts';

const UPKEEP_MS = 1000;
/** A controller that is known by name may get a new address. */
const RESOLVE_SECONDS = 30;
/** Hosts report a closed port about once a second, so a shorter silence proves nothing. */
const RECOVERY_SECONDS = 3;
/** The system takes 3 s to give up on a silent host, each time. */
const SILENT_HOST_RECOVERY_SECONDS = 6;
/** Errors after which the socket is as good as before. */
const PASSING_ERRORS = ['ECONNREFUSED', 'ENOBUFS'];

/** The way to one destination: its own socket, so that it can hold up no other, and what is waiting for it. */
export class Link {
  /** Settles when the first attempt to connect has ended, well or not. */
  readonly tried: Promise<void>;
  /** For protocols that number packets rather than frames. */
  packetsNumbered = 0;
  /** Whether the current frame goes to this destination. */
  accepting = false;
  readonly pacer = new Pacer();
  /** Of the outputs that use it. */
  outputCounters: Float64Array[] = [];

  private socket: PacketSocket | undefined;
  private path: Path | undefined;
  private broken = false;
  private connecting = false;
  private closed = false;
  private resolvedAt = 0;
  private trouble: string | undefined;
  private troubleAt = 0;
  private readonly upkeep = setInterval(() => this.keepUp(), UPKEEP_MS).unref();

  // A queue that keeps its storage from frame to frame.
  private readonly batches: Batch[] = [];
  private readonly counters: Float64Array[] = [];
  private queued = 0;
  private batchesSent = 0;
  private packetsSent = 0;

  constructor(
    readonly destination: Destination,
    private readonly openSocket: OpenSocket,
    private readonly onHealth: (code: string | undefined) => void,
  ) {
    this.tried = this.connect();
  }

  get connected(): boolean {
    return this.socket !== undefined && !this.broken;
  }

  /** While pacing holds packets back, when the next may go. */
  get resumeAt(): number | undefined {
    return this.queued > 0 ? this.pacer.pausedUntil : undefined;
  }

  /** The batch must stay as it is until `flush` returns true. */
  send(batch: Batch, counters: Float64Array): void {
    this.batches[this.queued] = batch;
    this.counters[this.queued++] = counters;
    this.flush();
  }

  /** Sends what the socket will take now. True when nothing is left waiting. */
  flush(): boolean {
    while (this.socket && !this.broken && this.batchesSent < this.queued) {
      const batch = this.batches[this.batchesSent]!;
      const next = this.socket.send(batch, this.packetsSent, this.pacer.allowance());
      this.pacer.spend(next - this.packetsSent);
      this.counters[this.batchesSent]![PACKETS_SENT]! += next - this.packetsSent;
      this.packetsSent = next;
      if (next < batch.packets.length) return false;
      this.batchesSent++;
      this.packetsSent = 0;
    }
    this.dropQueue();
    return !this.socket?.draining;
  }

  close(): void {
    this.closed = true;
    clearInterval(this.upkeep);
    this.replaceSocket(undefined);
    this.setTrouble(undefined);
  }

  private dropQueue(): void {
    this.queued = this.batchesSent = this.packetsSent = 0;
  }

  private replaceSocket(socket: PacketSocket | undefined): void {
    this.socket?.close();
    this.socket = socket;
    this.broken = false;
    this.dropQueue();
  }

  private async connect(): Promise<void> {
    this.connecting = true;
    this.resolvedAt = now();
    try {
      const path = await findPath(this.destination);
      if (this.connected && isDeepStrictEqual(path, this.path)) return;
      const socket = await this.openSocket(path, (code) => {
        // A connected socket keeps its source address, so it does not outlast a change of network.
        if (!PASSING_ERRORS.includes(code)) this.broken = true;
        this.noteError(code);
      });
      if (this.closed) return socket.close();
      this.path = path;
      this.replaceSocket(socket);
    } catch (error) {
      // While the name server is away, the last address stays in use.
      if (!this.connected) this.noteError(errorCode(error));
    } finally {
      this.connecting = false;
    }
  }

  private keepUp(): void {
    // An interface without a cable takes packets and says nothing.
    if (this.connected && !isStillThere(this.path!)) this.broken = true;
    const quietSeconds = this.trouble === 'EHOSTUNREACH' ? SILENT_HOST_RECOVERY_SECONDS : RECOVERY_SECONDS;
    if (this.connected && now() - this.troubleAt > quietSeconds) this.setTrouble(undefined);
    const due = !this.connected || hasComeNear(this.path!) || now() - this.resolvedAt > RESOLVE_SECONDS;
    if (due && !this.connecting) void this.connect();
  }

  private noteError(code: string): void {
    if (this.closed) return;
    for (const counters of this.outputCounters) counters[ERRORS]!++;
    // Errors may alternate; the first stands until the link has been quiet, so that the log is too.
    // A missing interface explains any other.
    if (this.trouble === undefined || this.trouble === 'ECONNREFUSED' || code === 'ENODEV')
      this.setTrouble(code);
    this.troubleAt = now();
  }

  private setTrouble(code: string | undefined): void {
    if (code === this.trouble) return;
    this.trouble = code;
    this.onHealth(code);
  }
}
