import { hostname } from 'node:os';
import type { MergePlan } from '../engine/merge/plan.ts';
import type { Plan } from '../engine/plan/plan.ts';
import type { CompiledRig } from '../engine/rig/compile.ts';
import type { Rig } from '../engine/rig/schema.ts';
import { AudioHandle } from './audio/handle.ts';
import { MediaHandle } from './media/handle.ts';
import { startOutput, type OutputHandle } from './output/handle.ts';
import type { RenderHandle, RenderOptions } from './render/contract.ts';
import { startRenderer } from './render/handle.ts';
import { returnLargeBlocksToTheSystem } from './shared/allocator.ts';
import { now } from './shared/clock.ts';
import { FrameExchange } from './shared/frame-exchange.ts';
import type { FrameTiming } from './shared/frame-timing.ts';
import { releaseOldRigs } from './shared/old-rigs.ts';
import { restartCounts } from './shared/restarts.ts';
import { Signals, type FrameCounts } from './shared/signals.ts';
import { createTaskPool, type TaskPool } from './tasks/handle.ts';

export interface RuntimeOptions extends RenderOptions {
  onWarning: (message: string) => void;
  /** A promise, so that the renderer can start while the data folder is being read. */
  cid: Promise<string>;
}

/** The renderer, the output and the task pool, tied together. */
export interface Runtime extends TaskPool {
  renderer: RenderHandle;
  output: OutputHandle;
  audio: AudioHandle;
  media: MediaHandle;
  /** Rendering stays on the CPU even if there is a GPU. */
  software: boolean;
  now(): number;
  frames(): FrameCounts;
  restarts: typeof restartCounts;
  timing: FrameTiming;
  setPlan(plan: Plan): void;
  compileRig(rig: Rig): Promise<CompiledRig>;
  setRig(rig: CompiledRig, merge?: MergePlan): void;
}

export async function startRuntime({ cid, ...options }: RuntimeOptions): Promise<Runtime> {
  returnLargeBlocksToTheSystem();
  const signals = new Signals();
  const pool = createTaskPool(options.onWarning);
  const audio = new AudioHandle(signals, options.onWarning);
  const media = new MediaHandle(options.onWarning);
  const sourceName = `Ledloom on ${hostname()}`;
  const starting: [Promise<RenderHandle>, Promise<OutputHandle>] = [
    startRenderer(signals, media, options, (frames) => {
      output.setFrames(frames);
      setImmediate(releaseOldRigs, frames);
    }),
    cid.then((known) => startOutput(signals, { cid: known, sourceName, onWarning: options.onWarning })),
  ];
  const close = async () => {
    await Promise.allSettled([
      ...starting.map(async (handle) => (await handle).close()),
      pool.close(),
      media.close(),
      audio.close(),
    ]);
  };
  const [renderer, output] = await Promise.all(starting).catch(async (error: unknown) => {
    await close();
    throw error;
  });

  return {
    ...pool,
    renderer,
    output,
    audio,
    media,
    software: options.software,
    now,
    close,
    frames: () => signals.frames,
    restarts: restartCounts,
    timing: signals.timing,

    setPlan(plan) {
      // The output applies blackout itself, so that it works even while rendering hangs.
      signals.blackout = plan.blackout;
      renderer.setPlan(plan);
    },

    // On this thread, where it reuses the last rig's work: copying a rig to the pool takes longer than compiling it.
    // It is loaded late because the workers start before the schemas.
    compileRig: async (rig) => (await import('../engine/rig/compile.ts')).compileRig(rig),

    setRig(rig, merge) {
      const frames = FrameExchange.allocate(rig.leds.count);
      renderer.setLeds(rig.leds, frames);
      output.setRig(rig, frames, merge);
      setImmediate(releaseOldRigs, frames);
    },
  };
}
