import type { ServerResponse } from 'node:http';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { Refusal } from '../../engine/refusal.ts';
import { findVideoOutput } from '../../engine/video-outputs/edits.ts';
import type { VideoOutput } from '../../engine/video-outputs/schema.ts';
import { requireScopes } from '../access/rules.ts';
import type { Api } from '../api.ts';
import type { Caller } from '../wrapper/caller.ts';
import { sendPage } from './page.ts';
import { VIDEO_PAGE } from './video-page.ts';

const MOST_MJPEG_CLIENTS = 100;
const RECHECK_MS = 250;
const SILENCE_MS = 30_000;
const BOUNDARY = 'ledloom-frame';

type VideoApi = Pick<Api, 'store' | 'video'>;

export function findWatchable(
  { store }: VideoApi,
  caller: Caller,
  id: string,
  kind: 'page' | 'mjpeg',
): VideoOutput {
  requireScopes(caller, ['read'], 'Watching a video output');
  const output = findVideoOutput(store.state.rig, id);
  if (output.kind === kind) return output;
  const detail = `The video output "${output.name}" is of the kind ${output.kind}, not ${kind}.`;
  throw new Refusal('CONFLICT', detail, 'get_video_output gives its path, if it has one.');
}

export function addVideoRoutes(app: FastifyInstance, api: VideoApi): void {
  // Served for any id: a screen may start before its output is loaded from a preset, and must then stay black.
  app.get('/video/:id', (_request, reply) => sendPage(reply, VIDEO_PAGE));

  let clients = 0;
  app.get(
    '/video/:id/mjpeg',
    { exposeHeadRoute: false },
    (request: FastifyRequest<{ Params: { id: string } }>, reply) => {
      const caller = request.getDecorator<Caller>('caller');
      const find = () => findWatchable(api, caller, request.params.id, 'mjpeg');
      const output = find();
      if (clients >= MOST_MJPEG_CLIENTS)
        throw new Refusal('LIMIT_EXCEEDED', `${clients} clients are watching MJPEG already.`, 'Close some.');
      const { raw } = reply.type(`multipart/x-mixed-replace; boundary=${BOUNDARY}`).hijack();
      for (const [name, value] of Object.entries(reply.getHeaders())) raw.setHeader(name, value!);
      clients++;
      raw.on('close', () => clients--);
      sendJpegs(raw, api, output, () => {
        caller.confirm?.();
        find();
      });
    },
  );
}

/** At most one picture waits for a client. `check` throws once it may no longer watch. */
function sendJpegs(
  response: ServerResponse,
  { video }: VideoApi,
  output: VideoOutput,
  check: () => void,
): void {
  let waitingSince: number | undefined;
  response.write(`--${BOUNDARY}\r\n`);
  const leave = video.watch(output, {
    isReady: () => waitingSince === undefined,
    send({ bytes }) {
      waitingSince = performance.now();
      response.write(`Content-Type: image/jpeg\r\nContent-Length: ${bytes.length}\r\n\r\n`);
      response.write(bytes);
      // The boundary follows at once, since browsers show a part only when they have seen its end.
      response.write(`\r\n--${BOUNDARY}\r\n`, () => (waitingSince = undefined));
    },
  });
  const timer = setInterval(() => {
    try {
      check();
      if (waitingSince !== undefined && performance.now() - waitingSince > SILENCE_MS) response.destroy();
    } catch {
      response.destroy();
    }
  }, RECHECK_MS).unref();
  response.on('close', () => {
    clearInterval(timer);
    leave();
  });
}
