import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { parseSentJson } from '../../engine/formats/sent-json.ts';
import { encodeReplyInSlices } from '../../engine/storage/json-lines.ts';
import { parseOrRefuse } from '../../engine/validate.ts';
import { requireScopes } from '../access/rules.ts';
import {
  clientMessageSchema,
  messageIdSchema,
  type PreviewWish,
  type ServerMessage,
} from '../contract/socket.ts';
import type { Pusher } from '../media/pusher.ts';
import { problemFor } from '../rest/problems.ts';
import type { Call } from '../wrapper/call.ts';
import { findOperation } from '../wrapper/operations.ts';
import { WriteQueue } from '../wrapper/write-queue.ts';
import type { Peer } from './peer.ts';

const MOST_RUNNING_CALLS = 64;
const RETRY_MS = 5;
const HINT =
  'Send {"type": "call", "id", "operation", "input"}, {"type": "preview", "width", "fps"}, {"type": "video", "output"}, ' +
  '{"type": "cancel", "id"}, {"type": "push", "input"} or {"type": "audio", "sampleRate", "samples"}.';
const withIdSchema = z.object({ id: messageIdSchema });

interface Hooks {
  call: Call;
  pusher: Pusher;
  onAudio: (bytes: Buffer, sampleRate: number) => void;
  onPreview: (wish: PreviewWish) => void;
  onVideo: (output: string) => void;
  onWarning: (message: string) => void;
}

/**
 * Starts a client's messages in order, one in each turn of the event loop. While it is behind with reading the
 * replies, or has many calls running, its socket is not read, so that TCP holds it back and nobody else.
 */
export function answerMessages(
  peer: Peer,
  { call, pusher, onAudio, onPreview, onVideo, onWarning }: Hooks,
): void {
  const { socket, caller } = peer;
  const inbox: { bytes: Buffer; isBinary: boolean }[] = [];
  let running = 0;
  /** One at a time, so that a client which asks for many and reads none keeps nobody else waiting. */
  const largeReplies = new WriteQueue();
  /** The calls that are under way, with their ids. */
  const calls = new Map<AbortController, unknown>();

  async function answer({ bytes, isBinary }: (typeof inbox)[number]): Promise<void> {
    let json: unknown;
    const wait = new AbortController();
    try {
      if (isBinary && pusher.active) return pusher.push(bytes);
      json = parseSentJson(bytes, 'The message');
      const message = parseOrRefuse(clientMessageSchema, json, HINT);
      if (message.type === 'preview') {
        requireScopes(caller, ['read'], 'The preview');
        return onPreview(message);
      }
      if (message.type === 'video') return onVideo(message.output);
      if (message.type === 'push') return pusher.choose(message.input);
      if (message.type === 'audio')
        return onAudio(Buffer.from(message.samples, 'base64'), message.sampleRate);
      if (message.type === 'cancel') return calls.forEach((id, each) => id === message.id && each.abort());
      const { id, operation, input, dryRun, ifMatch } = message;
      calls.set(wait, id);
      if (!peer.open) wait.abort();
      const { picture, bulky, scope } = findOperation(operation);
      const run = async () => {
        const { data, etag } = await call(operation, input, { caller, dryRun, ifMatch, cancel: wait.signal });
        const dry = dryRun && scope !== 'read' ? true : undefined;
        return { type: 'result', id, data: picture ? withBase64(data) : data, etag, dryRun: dry } as const;
      };
      if (picture) return await sendInTurn(run);
      const reply = await run();
      if (bulky) await sendInTurn(() => encodeReplyInSlices(reply));
      else peer.send(reply);
    } catch (error) {
      peer.send({
        type: 'error',
        id: withIdSchema.safeParse(json).data?.id,
        problem: problemFor(error, onWarning),
      });
    } finally {
      calls.delete(wait);
    }
  }

  function sendInTurn(make: () => Promise<ServerMessage | Buffer>): Promise<void> {
    return largeReplies.run(async () => {
      while (peer.open && !peer.keepsUp) await sleep(RETRY_MS);
      if (peer.open) peer.send(await make());
    });
  }

  async function work(): Promise<void> {
    for (; inbox.length > 0; inbox.shift()) {
      while (peer.open && (!peer.keepsUp || running >= MOST_RUNNING_CALLS)) await sleep(RETRY_MS);
      running++;
      // What a client sent before it closed still counts. `call` checks its rights.
      void answer(inbox[0]!).finally(() => running--);
      await nextTurn();
    }
    socket.resume();
    if (socket.readyState === socket.CLOSED) pusher.leave();
  }

  socket.on('close', () => inbox.length === 0 && pusher.leave());
  socket.on('close', () => calls.forEach((_id, each) => each.abort()));
  socket.on('message', (bytes: Buffer, isBinary) => {
    if (inbox.push({ bytes, isBinary }) === 1) void work();
    else socket.pause();
  });
}

function withBase64(data: unknown): object {
  const picture = data as { png: Uint8Array };
  return { ...picture, png: Buffer.from(picture.png).toString('base64') };
}
