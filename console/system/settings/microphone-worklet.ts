// What an audio worklet has, and TypeScript's libraries lack.
declare const AudioWorkletProcessor: new () => { port: MessagePort };
declare function registerProcessor(name: string, processor: unknown): void;

/** About 20 ms. */
const PIECE = 1024;

/** Gathers the browser's small blocks of samples into pieces that are worth a message. */
class Microphone extends AudioWorkletProcessor {
  private readonly piece = new Float32Array(PIECE);
  private filled = 0;

  process([channels]: Float32Array[][]): boolean {
    for (const sample of channels?.[0] ?? []) {
      this.piece[this.filled] = sample;
      this.filled = (this.filled + 1) % PIECE;
      if (this.filled === 0) this.port.postMessage(this.piece);
    }
    return true;
  }
}

registerProcessor('microphone', Microphone);
