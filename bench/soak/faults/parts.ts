import { setTimeout as sleep } from 'node:timers/promises';
import type { RestartedPart } from '../../../engine/restart-schema.ts';
import { now } from '../../../workers/shared/clock.ts';
import { uploadClip } from '../clip.ts';
import type { Fault } from '../fault.ts';
import { INJECTABLE, injectFault, killChildren } from '../inject/inject.ts';
import { movingAgain, restartAfter } from '../inject/recovery.ts';
import { Stage } from '../stage.ts';
import { waitFor } from '../wait.ts';

const MOST_GAP_MS = 250;
/** Longer than the back-off takes to forget a fault, and than a clip's frames in hand last. */
const REST_MS = 1500;

export const parts: Fault = {
  title: 'The output worker, a pool task, ffmpeg or the MCP server dies',
  async run(session, findings) {
    const serveOptions = session.quick ? [] : ['--mcp-port', '0'];
    await using stage = await Stage.open(session, { nodeOptions: INJECTABLE, serveOptions });
    const { pid } = stage.engine;

    async function kill(
      what: string,
      part: RestartedPart,
      inject: () => unknown,
      works: () => Promise<unknown>,
    ) {
      await stage.watch();
      const start = now();
      await restartAfter(stage, part, inject);
      await works();
      const back = now();
      if (!session.quick) await sleep(REST_MS);
      await movingAgain(stage);
      const seen = await stage.seen();
      findings.saw(seen);
      if (part === 'output') findings.figure(`Gap after ${what}`, seen.longestGapMs, 'ms');
      else findings.figure(`Seen to be back after ${what}`, (back - start) * 1000, 'ms');
      findings.check('No frame is dark', !seen.frames.some(({ dark }) => dark));
      findings.checkTiming(`No gap reaches ${MOST_GAP_MS} ms`, seen.longestGapMs < MOST_GAP_MS);
    }
    const moves = () => movingAgain(stage);
    const settles = () => stage.settle();

    await kill('the output is killed', 'output', () => injectFault(pid, 'kill', 'output'), moves);
    await kill('a pool thread is killed', 'pool', () => injectFault(pid, 'kill', 'pool'), settles);
    if (session.quick) return;
    await kill('the output crashes', 'output', () => injectFault(pid, 'crash', 'output'), moves);

    const mcpRuns = () =>
      waitFor('the MCP server', async () => (await stage.call('get_status')).mcp.state === 'running');
    await mcpRuns();
    await kill('the MCP server is killed', 'mcp', () => killChildren(pid, 'mcp'), mcpRuns);

    // Too large to be held whole, so that it is decoded as it plays.
    const path = await uploadClip(stage, 'moving', 'testsrc2=s=640x360:r=25:d=30');
    const playClip = () => stage.call('activate_content', { path, fadeSeconds: 0 }).then(settles);
    await kill(
      'the compiling process is killed',
      'backstage',
      () => killChildren(pid, 'backstage'),
      playClip,
    );
    await kill("a clip's ffmpeg is killed", 'ffmpeg', () => killChildren(pid, 'ffmpeg'), moves);
    await kill('the media worker is killed', 'media', () => injectFault(pid, 'kill', 'media'), moves);

    const { id } = await stage.call('create_video_output', { name: 'Soak tape', kind: 'file', width: 320 });
    const recorded = async () => (await stage.call('get_video_output', { id })).health.framesSent;
    async function records(): Promise<void> {
      const before = await recorded();
      await waitFor('the recording', async () => (await recorded()) > before + 2);
    }
    await records();
    await kill("a recording's thread is killed", 'video', () => injectFault(pid, 'kill', 'video'), records);
    await kill('every ffmpeg is killed', 'ffmpeg', () => killChildren(pid, 'ffmpeg'), records);
  },
};
