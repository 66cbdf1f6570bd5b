import { connect } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Job } from '../../engine/jobs/schema.ts';
import type { VideoHealth } from '../../engine/video-outputs/schema.ts';
import type { Engine } from '../ledloom/engine.ts';
import { withLedloom } from '../ledloom/start.ts';
import { runPaced } from '../paced-run.ts';
import { type Row, type Scenario, timingFor } from '../scenario.ts';
import { scatteredOverFullHd } from '../workload.ts';

const LEDS = scatteredOverFullHd(100_000);

/** Whether a recording, or an MJPEG client that reads nothing, costs the wall a frame. */
export const videoOutputs: Scenario = (session) =>
  withLedloom(session, LEDS, async (setup) => {
    const { player: engine } = setup;
    const rows: Row[] = [];
    const details: Record<string, object> = {
      alone: (await runPaced(setup, timingFor(session, 10))).figures,
    };
    const beside = async (work: string, output: { kind: string; width: number }) => {
      const { id, path } = await engine.call<{ id: string; path?: string }>('POST', '/video-outputs', {
        name: work,
        ...output,
      });
      const client = path ? await stalledClient(engine, path) : undefined;
      const { figures } = await runPaced(setup, timingFor(session, 20));
      const { health } = await engine.call<{ health: VideoHealth }>('GET', `/video-outputs/${id}`);
      if (health.framesSent === 0) throw new Error(`The video output sent nothing: ${health.problem}`);
      client?.destroy();
      await engine.call('DELETE', `/video-outputs/${id}`);
      const share = Math.round((100 * health.framesSent) / (health.framesSent + health.framesDropped));
      details[work] = { figures, health };
      rows.push({
        work: `100,000 LEDs beside ${work} (${share}% of its frames): repeated`,
        unit: '%',
        ledloom: figures.repeatedPercent,
        target: { atMost: 0 },
        lost: { ledloom: figures.lost },
      });
    };
    await beside('a 360p recording', { kind: 'file', width: 640 });
    await beside('a 1080p recording', { kind: 'file', width: 1920 });
    await beside('a stalled 720p MJPEG client', { kind: 'mjpeg', width: 1280 });
    return { rows, details };
  });

/** Render time against real time, start-up included, while the wall runs. */
export const offlineRenders: Scenario = (session) =>
  withLedloom(session, LEDS, async (setup) => {
    const { player: engine } = setup;
    const seconds = session.quick ? 5 : 20;
    const rows: Row[] = [];
    const details: Record<string, object> = {};
    await engine.call('POST', '/cues', { number: 1, fadeSeconds: 0 });
    const renders = {
      'FSEQ for 100,000 LEDs': { format: 'fseq' },
      '360p MP4': { format: 'mp4', width: 640 },
    };
    for (const [name, render] of Object.entries(renders)) {
      let job: Job | undefined;
      const meanwhile = async () =>
        job ? sleep(100) : (job = await finish(engine, { cue: 1, seconds, ...render }));
      const { figures } = await runPaced(setup, { ...timingFor(session, 1), meanwhile });
      const took = (Date.parse(job!.ended!) - Date.parse(job!.created)) / 1000;
      const lost = { ledloom: figures.lost };
      details[name] = { figures, took };
      rows.push(
        {
          work: `${seconds} s of ${name}: render time`,
          unit: '× real time',
          ledloom: took / seconds,
          target: { under: 1 },
          lost,
        },
        {
          work: `100,000 LEDs meanwhile: repeated`,
          unit: '%',
          ledloom: figures.repeatedPercent,
          target: { atMost: 0 },
          lost,
        },
      );
    }
    return { rows, details };
  });

async function stalledClient(engine: Engine, path: string) {
  const { hostname, port, host } = new URL(await engine.address());
  const socket = connect(Number(port), hostname).pause();
  socket.on('error', () => socket.destroy()).write(`GET ${path} HTTP/1.1\r\nHost: ${host}\r\n\r\n`);
  return socket;
}

async function finish(engine: Engine, render: object): Promise<Job> {
  let job = await engine.call<Job>('POST', '/jobs/renders', render);
  while (!job.ended) {
    await sleep(250);
    job = await engine.call<Job>('GET', `/jobs/${job.id}`);
  }
  if (job.state !== 'done') throw new Error(`The render failed: ${job.error?.detail}`);
  return job;
}
