import { operationNamed } from '../../../../api/contract/operations.ts';
import { handlers } from '../../../../api/handlers/all.ts';
import { ENGINE } from '../../../../api/wrapper/caller.ts';
import { takeStarted } from '../../../../engine/live/queue.ts';
import { MergePlanner } from '../../../../engine/merge/planner.ts';
import { readingOf } from '../../../../engine/power/loads.ts';
import { compileRig } from '../../../../engine/rig/compile.ts';
import { blankState } from '../../../../engine/state.ts';
import { Merge } from '../../../../workers/output/merge/merge.ts';
import { FixtureModulation } from '../../../../workers/output/merge/modulation.ts';
import { Signals } from '../../../../workers/shared/signals.ts';

export const pixels = (name, count, address, fields = {}) => ({
  name,
  type: 'generic/rgb-pixel',
  layout: { kind: 'strip', count },
  gamma: 1,
  patch: { output: 'id1', universe: 0, address },
  ...fields,
});

/** Pan and tilt in 16 bits, speed, dimmer, shutter, red, green, blue, white, zoom. */
export const mover = (name, address, fields = {}) =>
  pixels(name, 1, address, { type: 'generic/moving-head', layout: undefined, ...fields });

/** The operations, the planner and the merge on one Art-Net output, with the clock and the renderer's frame by hand. */
export function mergedRig(fixtures) {
  let state = blankState();
  let ids = 0;
  let merge;
  let ledCount = 0;
  const planner = new MergePlanner();
  const modulation = new FixtureModulation(new Signals().audio);

  function publish(next) {
    const rigChanged = !merge || next.rig !== state.rig;
    state = next;
    const { tempo, masters, controls } = state.live;
    modulation.surroundings = { tempo: tempo.grid, speed: masters.speed, controls };
    if (rigChanged) {
      const compiled = compileRig(state.rig);
      ledCount = compiled.leds.count;
      planner.adopt(compiled, state);
      merge = new Merge(compiled, structuredClone(planner.plan(state, rig.time)), modulation);
    } else if (planner.isDue(state)) merge.setPlan(structuredClone(planner.plan(state, rig.time)));
  }

  const rig = {
    time: 100,
    /** Every byte that the renderer gives. */
    canvas: 0,
    get state() {
      return state;
    },
    get merging() {
      return merge.outputs.get('id1').active;
    },

    call(name, input = {}) {
      const operation = operationNamed(name);
      const parsed = operation.input.parse(JSON.parse(JSON.stringify(input)));
      const written = handlers[name](state, parsed, {
        now: rig.time,
        date: new Date(0).toISOString(),
        caller: ENGINE,
        newId: () => `id${++ids}`,
      });
      if (operation.scope === 'read') return written;
      publish(written.state);
      return written.result;
    },

    /** By default the take that was fired last. */
    startTake: (ahead = 0) => publish(takeStarted(state, state.live.deck.take.id + ahead, rig.time)),

    /** Channels `from` to `to` of the next frame, counted from 1 across universes. */
    channels(from, to = from, seconds = 0) {
      rig.time += seconds;
      const { dimmer, blackout } = state.live.masters;
      merge.step(new Uint8Array(4 * ledCount).fill(rig.canvas), dimmer, blackout, rig.time);
      merge.refresh(merge.outputs.get('id1'));
      return [...merge.levels.bytes.subarray(from - 1, to)];
    },

    reading: (index = 0) => readingOf(planner.budgets[index]),
  };
  rig.call('create_dmx_output', { name: 'Node', protocol: 'artnet' });
  rig.call('create_fixtures', { fixtures });
  return rig;
}
