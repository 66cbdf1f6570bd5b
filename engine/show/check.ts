import { checkChase } from '../chases/edit.ts';
import type { Library } from '../content/library.ts';
import { cueWithId } from '../cues/lookup.ts';
import { checkScenes } from '../direct/scenes.ts';
import { checkIds } from '../looks/stages.ts';
import { cueWarnings } from '../looks/warnings.ts';
import { checkGraph } from '../modulation/graph.ts';
import { BUILT_IN_PALETTES } from '../palettes/built-in.ts';
import { checkPaletteColors } from '../palettes/colors.ts';
import { palettesById } from '../palettes/lookup.ts';
import { invalidField } from '../refusal.ts';
import { checkTimeline } from '../timelines/edit.ts';
import { checkDistinct, named } from './lists.ts';
import type { Show } from './schema.ts';

const HINT = 'Correct the show file and try again.';

/** Refuses a show that contradicts itself. Shaders live outside it, so those that are missing only warn. */
export function checkShow(show: Show): void {
  checkDistinct(show.cues, (cue) => cue.id, 'cues', 'id');
  checkDistinct(show.cues, (cue) => cue.number, 'cues', 'number');
  checkDistinct(show.pages, (page) => page.id, 'pages', 'id');
  checkDistinct([...show.palettes, ...BUILT_IN_PALETTES], (palette) => palette.id, 'palettes', 'id');
  checkDistinct(show.presets, (preset) => `${preset.shader}/${preset.name}`, 'presets', 'name');
  show.palettes.forEach(({ colors }, i) => checkPaletteColors(colors, `palettes.${i}.colors`));
  show.cues.forEach(({ number, contents }, i) => {
    const { palette } = contents;
    const field = `cues.${i}.contents`;
    checkIds(contents, field);
    if (contents.modulation) checkGraph(contents.modulation, `${field}.modulation.`);
    if (typeof palette !== 'string') checkPaletteColors(palette, `${field}.palette`);
    else if (!palettesById(show).has(palette)) {
      throw invalidField(`${field}.palette`, `cue ${number} uses "${palette}", which the show lacks`, HINT);
    }
  });
  checkScenes(show);
  checkDistinct([...show.timelines, ...show.chases], ({ id }) => id, 'timelines', 'id');
  show.timelines.forEach((timeline, i) => checkTimeline(show, timeline, `timelines.${i}.`));
  show.chases.forEach((chase, i) => checkChase(show, chase, `chases.${i}.`));
  show.pages.forEach(({ cues }, i) => {
    checkDistinct(cues, (id) => id, `pages.${i}.cues`, 'cue');
    const lost = cues.find((id) => !cueWithId(show, id));
    if (lost) throw invalidField(`pages.${i}.cues`, `no cue has the id "${lost}"`, HINT);
  });
}

/** What cannot be shown as stored: one line for each cause, with the cues that it touches. */
export function showWarnings(show: Show, library: Library): string[] {
  const numbersByWarning = new Map<string, Set<number>>();
  for (const cue of show.cues) {
    for (const warning of cueWarnings(cue, library)) {
      numbersByWarning.getOrInsert(warning, new Set()).add(cue.number);
    }
  }
  return [...numbersByWarning].map(([warning, numbers]) => `In ${named('cue', [...numbers])}: ${warning}`);
}
