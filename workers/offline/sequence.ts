import { open } from 'node:fs/promises';
import { crc32 } from 'node:zlib';
import { FSEQ_HEADER_BYTES, fseqHeader } from '../../engine/formats/fseq.ts';
import { sequenceLayoutOf } from '../../engine/jobs/sequence-layout.ts';
import { detailOf } from '../../engine/media/detail.ts';
import { MergePlanner } from '../../engine/merge/planner.ts';
import { planOf } from '../../engine/plan/plan-of.ts';
import { compileRig } from '../../engine/rig/compile.ts';
import { BYTES_PER_LED } from '../../engine/rig/led-table.ts';
import { Merge } from '../output/merge/merge.ts';
import { FixtureModulation } from '../output/merge/modulation.ts';
import { Samples } from '../render/samples.ts';
import { Signals } from '../shared/signals.ts';
import type { Outcome, Task } from './messages.ts';
import { Performance } from './performance.ts';

/** Renders to FSEQ, through the output thread's own packing, scenes, modulation and power limits. */
export async function renderSequence({ gl, score, file, onStep }: Task): Promise<Outcome> {
  const { state, frames, fps, startSeconds } = score;
  const { channels, ranges, offsets } = sequenceLayoutOf(state.rig);
  const rig = compileRig(state.rig);
  const planner = new MergePlanner();
  planner.adopt(rig, state);
  const modulation = new FixtureModulation(new Signals().audio);
  modulation.surroundings = planOf(state);
  const merge = new Merge(rig, planner.plan(state, 0), modulation);
  using performance = new Performance(gl, score, detailOf(state.rig.canvas, rig.leds), {
    onStep,
    onTake: (current, time) => planner.isDue(current) && merge.setPlan(planner.plan(current, time)),
  });
  const samples = Samples.atLeds(gl, rig.leds);
  const leds = new Uint8Array(samples.width * samples.height * BYTES_PER_LED);
  const copies = [...merge.outputs].flatMap(([id, { space }]) =>
    space.blocks.map(({ length }, index) => ({
      from: merge.levels.bytes.subarray(space.offsets[index], space.offsets[index]! + length),
      to: offsets.get(id)![index]!,
    })),
  );

  const sequence = await open(file, 'wx');
  const bytes = Buffer.alloc(channels);
  let id = 0;
  await sequence.writeFile(Buffer.alloc(FSEQ_HEADER_BYTES));
  for (let frame = 0; frame < frames; frame++) {
    const time = startSeconds + frame / fps;
    performance.advanceTo(time);
    performance.sample(samples, leds);
    merge.step(leds, performance.frame.dimmer, false, time);
    for (const output of merge.outputs.values()) merge.refresh(output);
    for (const { from, to } of copies) bytes.set(from, to);
    id = crc32(bytes, id);
    await sequence.writeFile(bytes);
  }
  await sequence.write(
    fseqHeader({ channels, frames, frameMs: Math.round(1000 / fps), id }),
    0,
    FSEQ_HEADER_BYTES,
    0,
  );
  await sequence.close();
  return { channelRanges: ranges, warnings: [...performance.warnings] };
}
