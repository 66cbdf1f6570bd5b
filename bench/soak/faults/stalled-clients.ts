import { once } from 'node:events';
import { connect } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { WebSocket } from 'ws';
import { type ClientMessage, MAX_STREAM_WIDTH, SOCKET_PATH } from '../../../api/contract/socket.ts';
import { now } from '../../../workers/shared/clock.ts';
import { lowerPriority } from '../../../workers/shared/priority.ts';
import { treeUsage } from '../../process-tree.ts';
import type { Fault } from '../fault.ts';
import { lateGrowth } from '../growth.ts';
import { Stage } from '../stage.ts';
import { waitFor } from '../wait.ts';

const AGENTS = 50;
const STALLED_OF_EACH_KIND = 5;
const UNREAD_CALLS = 2000;
/** One client that was sent everything would pass this in 15 s. */
const MOST_EXTRA_MB = 400;
const MOST_LATE_GROWTH_MB = 30;
const PREVIEWS = [
  {},
  { width: 256 },
  { width: 1024 },
  { frames: 4, spanSeconds: 1 },
  { view: 'rig' as const },
];

/** Asks for things and then reads nothing, like a laptop whose lid was shut. */
async function stalledSocket(url: string, messages: ClientMessage[]): Promise<() => void> {
  const socket = new WebSocket(new URL(SOCKET_PATH, url)).on('error', () => {});
  await once(socket, 'open');
  socket.pause();
  for (const message of messages) socket.send(JSON.stringify(message));
  return () => socket.terminate();
}

function stalledRequest(url: string, path: string): () => void {
  const { hostname, port, host } = new URL(url);
  const socket = connect(Number(port), hostname).on('error', () => {});
  socket.pause().write(`GET ${path} HTTP/1.1\r\nHost: ${host}\r\n\r\n`);
  return () => socket.destroy();
}

export const stalledClients: Fault = {
  title: `Stalled WebSocket and MJPEG clients; ${AGENTS} agents asking for previews`,
  async run(session, findings) {
    await using stage = await Stage.open(session);
    const { engine } = stage;
    const url = await engine.address();
    const size = { fps: 15, width: 320, height: 180 };
    const mjpeg = await stage.call('create_video_output', { name: 'Soak MJPEG', kind: 'mjpeg', ...size });
    const page = await stage.call('create_video_output', { name: 'Soak page', kind: 'page', ...size });
    const call = { type: 'call', operation: 'get_preview_image' } as const;
    const memoryAtRest = treeUsage(engine.pid).residentMb;
    const repeatedAtRest = (await engine.counts()).repeated;
    await stage.watch();

    // The clients stand for other machines, and are not to take the engine's processors.
    lowerPriority(10);
    const hangUps: (() => void)[] = [];
    for (let client = 0; client < STALLED_OF_EACH_KIND; client++) {
      hangUps.push(
        await stalledSocket(url, [{ type: 'preview', width: MAX_STREAM_WIDTH }]),
        await stalledSocket(url, [{ type: 'video', output: page.id }]),
        await stalledSocket(url, Array<ClientMessage>(session.quick ? 10 : UNREAD_CALLS).fill(call)),
        stalledRequest(url, `/video/${mjpeg.id}/mjpeg`),
      );
    }
    let watchedFrames = 0;
    (await engine.connect({ onFrame: () => watchedFrames++ })).preview();
    await waitFor('the stalled viewers to be served', async () => {
      const { health } = await stage.call('get_video_output', { id: mjpeg.id });
      return health.viewers === STALLED_OF_EACH_KIND;
    });

    const seconds = session.quick ? 2 : 60;
    const end = now() + seconds;
    const waits: number[] = [];
    const agents = Array.from({ length: AGENTS }, async (_, agent) => {
      do {
        const start = now();
        await stage.call('get_preview_image', PREVIEWS[agent % PREVIEWS.length]);
        waits.push(now() - start);
      } while (now() < end);
    });
    const answered = Promise.allSettled(agents);
    const memory: number[] = [];
    for (; memory.length < 40; await sleep(seconds * 25)) memory.push(treeUsage(engine.pid).residentMb);
    const failures = (await answered).flatMap((agent) =>
      agent.status === 'rejected' ? String(agent.reason) : [],
    );
    const seen = await stage.seen();
    const repeated = (await engine.counts()).repeated - repeatedAtRest;
    for (const hangUp of hangUps) hangUp();

    const extraMb = Math.max(...memory) - memoryAtRest;
    findings.saw(seen);
    findings.figure('Frames', seen.frames.length);
    findings.figure('Repeated', repeated);
    findings.figure('Previews answered', waits.length);
    findings.figure('Longest wait for one', Math.max(...waits), 's');
    findings.figure('Most memory above rest', extraMb, 'MB');
    findings.check(
      `Every preview is answered${failures[0] ? ` (${failures[0]})` : ''}`,
      failures.length === 0,
    );
    findings.check('A client that reads goes on getting pictures', watchedFrames > 0);
    findings.check(`Memory stays within ${MOST_EXTRA_MB} MB of rest`, extraMb < MOST_EXTRA_MB);
    if (!session.quick) {
      findings.figure('Late growth of memory', lateGrowth(memory), 'MB');
      findings.check('Memory levels off', lateGrowth(memory) < MOST_LATE_GROWTH_MB);
    }
    findings.checkTiming('No frame is repeated, and no packet lost', repeated === 0 && seen.lost === 0);
  },
};
