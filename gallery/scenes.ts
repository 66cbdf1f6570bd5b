import { CUT } from '../engine/fades/curves.ts';
import { withPictures } from '../engine/formats/isf/header.ts';
import type { Shader } from '../engine/formats/isf/shader.ts';
import { NEUTRAL_COMPOSITION } from '../engine/looks/neutral.ts';
import { BUILT_IN_PALETTES } from '../engine/palettes/built-in.ts';
import type { LookPlan, Size, StagePlan } from '../engine/plan/plan.ts';
import { Studio } from '../workers/render/backstage/studio.ts';
import type { Picture } from '../workers/render/contract.ts';
import { createContext } from '../workers/render/gl/context.ts';
import { builtIns } from './built-ins.ts';

export const WALL = { width: 192, height: 64 };
const PANEL = { width: 16, height: 16 };
const STRIP = { width: 150, height: 1 };
const MOMENT = 5.22;
const STRIP_MOMENTS = Array.from({ length: WALL.height }, (_, row) => 3 + (4 * row) / WALL.height);

/** The palettes that suit some sources best. The others are shown in Sunset. */
const SOURCES_BY_PALETTE = {
  Fire: 'fire lava scanner',
  Aurora: 'aurora contours clouds',
  Ocean: 'waves caustics rain droplets',
  Ice: 'starfield audio-scope',
  Gold: 'sparkle honeycomb',
  Neon: 'tunnel ribbons searchlights bubbles beat-pulse checker',
  Tropical: 'cells fireworks beat-tiles stripes chase beat-fill',
  Synthwave: 'plasma moire spiral audio-bars audio-tide',
};

/** Added light shows best on darkness, and a change of colour on every shade. The others work on `cells`. */
const INPUT_BY_CATEGORY: Record<string, string> = {
  Feedback: 'ribbons',
  Blur: 'ribbons',
  Colour: 'plasma',
  Mask: 'plasma',
};

const studio = new Studio(createContext({ software: true }));
const sources = builtIns('sources');
const atDefaults = (shader: Shader): StagePlan => ({ shader, values: {} });

function lookOf(source: StagePlan, paletteName: string, effect?: StagePlan): LookPlan {
  const { colors } = BUILT_IN_PALETTES.find(({ name }) => name === paletteName)!;
  const effects = effect ? [{ ...effect, id: '', mix: 1 }] : [];
  return { source, effects, layers: [], composition: NEUTRAL_COMPOSITION, palette: { colors, fade: CUT } };
}

function film(look: LookPlan, canvas: Size, moments = [MOMENT]): Picture[] {
  return studio.drawLook({ look, canvas, width: canvas.width, bpm: 120, moments });
}

/** A wall, a panel, and a strip with time running down the picture. */
function onEveryShape(look: LookPlan): Picture[] {
  const rows = film(look, STRIP, STRIP_MOMENTS).map(({ pixels }) => pixels);
  const strip = { width: STRIP.width, height: rows.length, pixels: Buffer.concat(rows) };
  return [...film(look, WALL), ...film(look, PANEL), strip];
}

export function sourcePictures(name: string, stage: StagePlan): Picture[] {
  const suited = Object.entries(SOURCES_BY_PALETTE).find(([, names]) => names.split(' ').includes(name));
  return onEveryShape(lookOf(stage, suited?.[0] ?? 'Sunset'));
}

export function effectPictures(_name: string, stage: StagePlan): Picture[] {
  const input = INPUT_BY_CATEGORY[stage.shader.categories[0]!] ?? 'cells';
  return onEveryShape(lookOf(atDefaults(sources[input]!), 'Sunset', stage));
}

/** Three steps of the way from one look to another. */
export function transitionPictures(_name: string, stage: StagePlan): Picture[] {
  const canvas = { width: 135, height: WALL.height };
  const still = (name: string, palette: string) => {
    const [picture] = film(lookOf(atDefaults(sources[name]!), palette), canvas);
    return { ...picture!, version: 0 };
  };
  const ends = { startImage: still('caustics', 'Ocean'), endImage: still('cells', 'Sunset') };
  const shader = withPictures(stage.shader, new Map(Object.entries(ends)));
  return [0.25, 0.5, 0.75].flatMap((progress) =>
    film(lookOf({ shader, values: { ...stage.values, progress: [progress] } }, 'Sunset'), canvas),
  );
}
