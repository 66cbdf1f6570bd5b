import { captured, withDirect } from '../../engine/direct/manual.ts';
import { recallScene, releaseScene } from '../../engine/direct/recall.ts';
import { cuesUsingScene, deleteScene, findScene, storeScene } from '../../engine/direct/scenes.ts';
import { DEFAULT_PRIORITY, type Scene, type Setting } from '../../engine/direct/schema.ts';
import { settingWarnings, withSetting } from '../../engine/direct/settings.ts';
import { storedTarget } from '../../engine/direct/targets.ts';
import { Refusal } from '../../engine/refusal.ts';
import { named } from '../../engine/show/lists.ts';
import { letGoOf } from '../../engine/show/users.ts';
import type { State } from '../../engine/state.ts';
import type { sceneOperations } from '../contract/scenes.ts';
import type { Handlers } from './handler.ts';
import { pageOf } from './paging.ts';

function view({ show, rig, live }: State, scene: Scene) {
  return {
    ...scene,
    active: live.direct.scenes.some(({ id }) => id === scene.id),
    usedByCues: cuesUsingScene(show, scene.id),
    warnings: settingWarnings(scene.settings, rig),
  };
}

function stored({ rig }: State, settings: readonly Setting[]): Setting[] {
  return settings.map(({ attributes, ...target }, index) => ({
    ...storedTarget(rig, target, `settings.${index}.`),
    attributes,
  }));
}

function capture({ live }: State): Setting[] {
  if (live.direct.manual.length > 0) return captured(live.direct);
  const hint = 'Call set_attributes first, or give settings.';
  throw new Refusal('CONFLICT', 'No attributes are set by hand, so there is nothing to capture.', hint);
}

export const sceneHandlers: Handlers<typeof sceneOperations> = {
  list_scenes: (state, input) =>
    pageOf(
      state.show.scenes,
      input,
      ({ name }) => name,
      (scene) => ({ ...view(state, scene), settings: undefined }),
    ),

  get_scene: (state, { id }) => view(state, findScene(state.show, id)),

  record_scene(state, { settings, ...fields }, context) {
    const scene: Scene = {
      id: context.newId(),
      priority: DEFAULT_PRIORITY,
      fadeSeconds: 0,
      curve: 'linear',
      ...fields,
      settings: settings ? stored(state, settings) : capture(state),
    };
    return { state: storeScene(state, scene), result: view(state, scene) };
  },

  update_scene(state, { settings: given, capture: captures, ...fields }) {
    const before = findScene(state.show, fields.id);
    const base = given ? stored(state, given) : before.settings;
    const scene = {
      ...before,
      ...fields,
      settings: captures ? capture(state).reduce(withSetting, base) : base,
    };
    return { state: storeScene(state, scene), result: view(state, scene) };
  },

  delete_scene(before, { id, force }) {
    const { name } = findScene(before.show, id);
    const removedFromCues = cuesUsingScene(before.show, id);
    const cues = removedFromCues.length > 0 ? [named('cue', removedFromCues)] : [];
    const { state, removedFrom } = letGoOf(before, { kind: 'scene', id }, `The scene "${name}"`, force, cues);
    return { state: deleteScene(state, id), result: { id, name, removedFromCues, removedFrom } };
  },

  recall_scene(state, { id, fadeSeconds }) {
    const scene = findScene(state.show, id);
    const warnings = settingWarnings(scene.settings, state.rig);
    return {
      state: withDirect(state, recallScene(state.live.direct, id, fadeSeconds ?? null)),
      result: { id, name: scene.name, fadeSeconds: fadeSeconds ?? scene.fadeSeconds, warnings },
    };
  },

  release_scene(state, { id, fadeSeconds = null }) {
    if (id !== undefined) findScene(state.show, id);
    const before = state.live.direct;
    const direct = releaseScene(before, id, fadeSeconds);
    const released = before.scenes.filter((scene) => !direct.scenes.includes(scene)).map((scene) => scene.id);
    return { state: withDirect(state, direct), result: { released } };
  },
};
