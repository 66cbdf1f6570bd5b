import type { Weighted } from '../fades/crossfade.ts';
import type { SuppliedImage } from '../formats/isf/shader.ts';
import { parameterOffset, STAGE_VALUE } from '../graph/stage-values.ts';
import type { Structure } from '../graph/structure.ts';
import { NEUTRAL_COMPOSITION } from '../looks/neutral.ts';
import type { Composition } from '../looks/schema.ts';
import { PalettePlayer } from './palette-player.ts';

/** What drawing needs to know of a look in one frame. */
export interface LookFrame {
  readonly structure: Structure;
  /** In the order of `structure.shaders`. Feedback buffers live as long as these objects are in use. */
  readonly stages: readonly StageFrame[];
  readonly composition: Composition;
  readonly palette: { readonly texels: Uint32Array; readonly version: number };
  /** For a transition, the pictures that it leads from and to. */
  readonly between?: Record<'from' | 'to', readonly Weighted<LookFrame>[]>;
}

export interface StageFrame {
  readonly values: Float32Array;
  /** Pictures for the shader's image inputs, by name. They come before the shader's own; an input with neither is transparent. */
  readonly images?: ReadonlyMap<string, SuppliedImage>;
}

/** A look of this structure with every parameter at its default. */
export function restingFrame(structure: Structure): LookFrame {
  const stages = structure.shaders.map(({ parameters }) => {
    const values = new Float32Array(parameterOffset(parameters.length));
    parameters.forEach((parameter, index) => values.set(parameter.default, parameterOffset(index)));
    return { values };
  });
  return { structure, stages, palette: new PalettePlayer(), composition: NEUTRAL_COMPOSITION };
}

/** Whether every effect is fully mixed in and the composition changes nothing. */
export function isPlain({ stages, composition }: LookFrame): boolean {
  const { hue, saturation, mirrorX, mirrorY } = composition;
  return hue === 0 && saturation === 1 && !mirrorX && !mirrorY && stages.every(isWhole);
}

function isWhole({ values }: StageFrame): boolean {
  return values[STAGE_VALUE.mix] === 1;
}
