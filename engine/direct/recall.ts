import type { Cue } from '../cues/schema.ts';
import type { Show } from '../show/schema.ts';
import type { Direct, SceneRecall } from './schema.ts';

/** A scene that is already up goes on top of its equals, and no longer ends with its cue. */
export function recallScene(direct: Direct, id: string, fadeSeconds: number | null): Direct {
  const others = direct.scenes.filter((scene) => scene.id !== id);
  return { ...direct, scenes: [...others, { id, byCue: false, fadeSeconds }] };
}

/** Without an id, all of them. */
export function releaseScene(direct: Direct, id: string | undefined, fadeSeconds: number | null): Direct {
  const scenes = direct.scenes.filter((scene) => id !== undefined && scene.id !== id);
  return scenes.length === direct.scenes.length ? direct : { ...direct, scenes, releaseSeconds: fadeSeconds };
}

/** Scenes move with the picture, unless the cue merely cuts: then they take their own times. */
export function recallOf(cue: Cue, givenSeconds: number | undefined): SceneRecall {
  return { ids: cue.scenes, fadeSeconds: givenSeconds ?? (cue.fadeSeconds || null) };
}

/** A cue's scenes replace those of the cue before. Those recalled by hand stay. */
export function recallByCue(direct: Direct, show: Show, { ids, fadeSeconds }: SceneRecall): Direct {
  const byHand = direct.scenes.filter(({ byCue }) => !byCue);
  if (ids.length === 0 && byHand.length === direct.scenes.length) return direct;
  const recalled = ids.map((id) => ({ id, byCue: !byHand.some((scene) => scene.id === id), fadeSeconds }));
  const scenes = [...byHand.filter(({ id }) => !ids.includes(id)), ...recalled];
  return { ...keepStoredScenes({ ...direct, scenes }, show), releaseSeconds: fadeSeconds };
}

export function keepStoredScenes(direct: Direct, show: Show): Direct {
  const scenes = direct.scenes.filter(({ id }) => show.scenes.some((scene) => scene.id === id));
  return scenes.length === direct.scenes.length ? direct : { ...direct, scenes, releaseSeconds: null };
}
