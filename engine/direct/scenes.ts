import { memoize } from '../memoize.ts';
import { checkOpaqueColor } from '../palettes/colors.ts';
import { notFound } from '../refusal.ts';
import { withShow } from '../show/change.ts';
import { checkDistinct, checkRoomFor, placed } from '../show/lists.ts';
import type { Show } from '../show/schema.ts';
import type { State } from '../state.ts';
import type { Scene, Setting } from './schema.ts';
import { settingWarnings } from './settings.ts';

export const scenesById = memoize((scenes: Scene[]) => new Map(scenes.map((scene) => [scene.id, scene])));

export function findScene(show: Show, id: string, field = 'id'): Scene {
  const scene = scenesById(show.scenes).get(id);
  if (scene) return scene;
  throw notFound(field, `The show has no scene with the id "${id}".`, 'list_scenes gives the ids.');
}

const cueNumbersByScene = memoize((cues: Show['cues']) => {
  const numbers = new Map<string, Set<number>>();
  for (const { scenes, number } of cues)
    for (const id of scenes) numbers.getOrInsert(id, new Set()).add(number);
  return numbers;
});

export function cuesUsingScene(show: Show, id: string): number[] {
  return [...(cueNumbersByScene(show.cues).get(id) ?? [])];
}

export function checkSettings(settings: readonly Setting[], field: string): void {
  settings.forEach(({ attributes: { color } }, index) => {
    if (color !== undefined) checkOpaqueColor(color, `${field}.${index}.attributes.color`);
  });
}

export function checkScenes(show: Show): void {
  checkDistinct(show.scenes, (scene) => scene.id, 'scenes', 'id');
  show.scenes.forEach(({ settings }, index) => checkSettings(settings, `scenes.${index}.settings`));
  show.cues.forEach(({ scenes }, index) =>
    scenes.forEach((id) => findScene(show, id, `cues.${index}.scenes`)),
  );
}

/** Adds the scene, or replaces the one with its id. */
export function storeScene(state: State, scene: Scene): State {
  const { show } = state;
  checkSettings(scene.settings, 'settings');
  if (!scenesById(show.scenes).has(scene.id)) checkRoomFor(show, 'scenes');
  return withShow(state, { scenes: placed(show.scenes, scene) });
}

/** Takes it out of its cues too. */
export function deleteScene(state: State, id: string): State {
  const { show } = state;
  const users = cuesUsingScene(show, id);
  const cues = show.cues.map((cue) =>
    cue.scenes.includes(id) ? { ...cue, scenes: cue.scenes.filter((other) => other !== id) } : cue,
  );
  const scenes = show.scenes.filter((scene) => scene.id !== id);
  return withShow(state, users.length > 0 ? { scenes, cues } : { scenes });
}

/** What this rig cannot play of some scenes. */
export function sceneWarnings({ show, rig }: Pick<State, 'show' | 'rig'>, ids: readonly string[]): string[] {
  return ids.flatMap((id) => {
    const { name, settings } = findScene(show, id);
    return settingWarnings(settings, rig).map((warning) => `In the scene "${name}": ${warning}`);
  });
}
