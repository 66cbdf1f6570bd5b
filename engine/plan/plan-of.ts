import { type Library, shaderAt } from '../content/library.ts';
import { shaderValues } from '../content/parameters.ts';
import type { Shader } from '../formats/isf/shader.ts';
import { queueOf, type Step } from '../live/queue.ts';
import type { Deck } from '../live/schema.ts';
import type { Effect, Look, Stage } from '../looks/schema.ts';
import { shaderForFile } from '../media/entries.ts';
import { feedOf } from '../media/feed-of.ts';
import { memoize } from '../memoize.ts';
import { pictureModulation } from '../modulation/compile.ts';
import { paletteOf } from '../palettes/lookup.ts';
import type { Show } from '../show/schema.ts';
import type { State } from '../state.ts';
import { timelinePlansOf } from '../timelines/plan.ts';
import type { EffectPlan, LookPlan, Plan, StagePlan, Take } from './plan.ts';

export function planOf({ settings, rig, show, live, library }: State): Plan {
  return {
    canvas: { width: rig.canvas.width, height: rig.canvas.height },
    takes: takesOf(live.deck, queueOf(live, show), show, library, settings.paletteFadeSeconds),
    ...live.masters,
    tempo: live.tempo.grid,
    controls: live.controls,
    timelines: timelinePlansOf(live.timelines, show.timelines),
  };
}

const takesOf = memoize(
  (current: Deck, queue: Step[], show: Show, library: Library, paletteSeconds: number): Plan['takes'] => {
    const takeOf = ({ take, look, presses, paletteFadeSeconds }: Deck): Take => ({
      id: take.id,
      look: withPresses(lookPlanOf(look, show, library, paletteFadeSeconds ?? paletteSeconds), presses),
      fade: take.fade,
      // A restarted renderer joins a take that has started where it is, with no wait and no transition.
      ...(take.startedAt !== null
        ? { at: take.startedAt }
        : {
            transition: take.transition && stagePlanOf(take.transition, library, 'transition'),
            quantize: take.quantize === 'off' ? undefined : take.quantize,
          }),
    });
    const queued = queue.map((step) => ({
      ...takeOf(step.deck),
      ...('at' in step ? { at: step.at } : { after: waitOf(step) }),
    }));
    return [takeOf(current), ...queued];
  },
);

function waitOf({ after, since }: Exclude<Step, { at: number }>): Take['after'] {
  return 'seconds' in after
    ? { amount: after.seconds, unit: 'seconds', since }
    : { amount: after.beats, unit: 'beats', since };
}

/** A stage whose shader has gone is left out, and the rest of the look plays. */
export function lookPlanOf(look: Look, show: Show, library: Library, paletteFadeSeconds = 0): LookPlan {
  const chainPlanOf = (effects: Effect[]) =>
    effects.flatMap((effect) => {
      const stage = stagePlanOf(effect, library, 'effect');
      return stage ? { ...stage, id: effect.id, mix: effect.enabled ? effect.mix : 0 } : [];
    });
  return {
    source: look.source ? stagePlanOf(look.source, library, 'source') : undefined,
    effects: chainPlanOf(look.effects),
    layers: look.layers.flatMap((layer) => {
      const stage = stagePlanOf(layer, library, 'source');
      const source = stage && { ...stage, id: layer.id, mix: layer.enabled ? layer.opacity : 0 };
      return source ? { source, effects: chainPlanOf(layer.effects), blend: layer.blend } : [];
    }),
    composition: look.composition,
    modulation: look.modulation && pictureModulation(look.modulation),
    palette: {
      colors: paletteOf(show, look.palette).colors,
      fade: { seconds: paletteFadeSeconds, curve: 'linear' },
    },
  };
}

export const stagePlanOf = memoize(
  (stage: Stage, library: Library, kind: Shader['kind']): StagePlan | undefined => {
    const feed = kind === 'source' ? feedOf(stage, library) : undefined;
    // A file that has gone fails like any other that cannot play.
    const shader = feed?.kind === 'missing' ? shaderForFile(stage.path) : shaderAt(library, stage.path, kind);
    const { path, parameters, followBeat } = stage;
    return shader && { shader, path, values: shaderValues(shader, parameters), followBeat, feed };
  },
);

function withPresses(look: LookPlan, presses: Deck['presses']): LookPlan {
  if (presses.length === 0) return look;
  const pressed = <S extends StagePlan>(stage: S, id: string | null): S => {
    const counts = presses
      .filter((press) => press.stage === id)
      .map(({ name, count }) => [name, [count]] as const);
    return { ...stage, values: { ...stage.values, ...Object.fromEntries(counts) } };
  };
  const pressedAll = (effects: EffectPlan[]) => effects.map((effect) => pressed(effect, effect.id));
  return {
    ...look,
    source: look.source && pressed(look.source, null),
    effects: pressedAll(look.effects),
    layers: look.layers.map(({ source, effects, blend }) => ({
      source: pressed(source, source.id),
      effects: pressedAll(effects),
      blend,
    })),
  };
}
