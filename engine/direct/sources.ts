import type { Curve } from '../fades/curves.ts';
import type { Show } from '../show/schema.ts';
import { scenesById } from './scenes.ts';
import type { Direct, Scene, Setting } from './schema.ts';

/** An active scene, or one setting made by hand. */
export interface Source {
  /** The same object for as long as it stays active and is not recalled or set again. */
  token: object;
  scene: Scene | undefined;
  settings: readonly Setting[];
  /** For fading in, and for fading out when the release gives no time. */
  inSeconds: number;
  outSeconds: number;
  curve: Curve;
}

/** The strongest last. */
export function activeScenes(direct: Direct, scenes: Show['scenes']) {
  return direct.scenes
    .map((recall) => ({ recall, scene: scenesById(scenes).get(recall.id)! }))
    .sort((a, b) => a.scene.priority - b.scene.priority);
}

/** The strongest last. */
export function sourcesOf(direct: Direct, scenes: Show['scenes']): Source[] {
  const recalled = activeScenes(direct, scenes).map(({ recall, scene }): Source => {
    const { settings, fadeSeconds, curve } = scene;
    return {
      token: recall,
      scene,
      settings,
      inSeconds: recall.fadeSeconds ?? fadeSeconds,
      outSeconds: fadeSeconds,
      curve,
    };
  });
  const manual = direct.manual.map((setting): Source => {
    const { fadeSeconds } = setting;
    return {
      token: setting,
      scene: undefined,
      settings: [setting],
      inSeconds: fadeSeconds,
      outSeconds: fadeSeconds,
      curve: 'linear',
    };
  });
  return [...recalled, ...manual];
}
