import type { Shader } from '../formats/isf/shader.ts';
import type { Look, Stage } from '../looks/schema.ts';
import { mapStages, stagesOf } from '../looks/stages.ts';
import { invalidField, Refusal } from '../refusal.ts';
import { withDeck, withShow } from '../show/change.ts';
import { named } from '../show/lists.ts';
import type { State } from '../state.ts';
import { freePath, type Library, type LibraryEntry, withoutEnding } from './library.ts';
import { findEntry, presetPath } from './lookup.ts';
import { misfits, storable } from './parameters.ts';
import { MAX_SHADERS, type Parameters, type ShaderUses } from './schema.ts';

// Users' shaders of every kind are files in one folder, where letter case may not tell two apart.
const folded = (name: string) => name.normalize().toUpperCase().toLowerCase();

/** Adds any number of shaders for one pass over the library. */
export class ShaderAdder {
  readonly library: Map<string, LibraryEntry>;
  private readonly pathsByName = new Map<string, string>();
  private count = 0;

  constructor(library: Library) {
    this.library = new Map(library);
    for (const [path, { file }] of library) if (file !== undefined) this.note(file, path);
  }

  isFree(name: string): boolean {
    return !this.pathsByName.has(folded(name));
  }

  /** It gets the path that a file of its name would, so a built-in's name is free to use and replaces nothing. */
  add(name: string, shader: Shader): string {
    if (this.count >= MAX_SHADERS) {
      const detail = `The library holds at most ${MAX_SHADERS} shaders.`;
      throw new Refusal('LIMIT_EXCEEDED', detail, 'Delete some first.');
    }
    if (!this.isFree(name)) {
      const hint = 'Choose another name, or change it with update_shader.';
      throw new Refusal('CONFLICT', `${this.pathsByName.get(folded(name))} already exists.`, hint);
    }
    const file = `${name}.fs`;
    const path = freePath(this.library, shader.kind, file);
    this.library.set(path, ownEntry(shader, file));
    this.note(file, path);
    return path;
  }

  private note(file: string, path: string): void {
    this.pathsByName.set(folded(withoutEnding(file)), path);
    this.count++;
  }
}

export function addShader(state: State, name: string, shader: Shader): { state: State; path: string } {
  const adder = new ShaderAdder(state.library);
  const path = adder.add(name, shader);
  return { state: { ...state, library: adder.library }, path };
}

function ownEntry(shader: Shader, file: string, vertexFile = `${withoutEnding(file)}.vs`): LibraryEntry {
  return { shader, builtIn: false, file, vertexFile: shader.vertex === undefined ? undefined : vertexFile };
}

export function findOwnShader(library: Library, path: string): Shader {
  const { shader, builtIn, origin } = findEntry(library, path);
  if (origin && !builtIn) throw invalidField('path', 'is no shader', 'Use delete_media or delete_input.');
  if (!builtIn) return shader;
  const hint = 'Read its source with get_shader, and make your own with create_shader.';
  throw new Refusal('CONFLICT', `${path} is built in, and cannot be changed or deleted.`, hint);
}

/** Stored values that the new version does not take stop the change, unless `force` lets them go. */
export function replaceShader(state: State, path: string, shader: Shader, force: boolean) {
  const { kind } = findOwnShader(state.library, path);
  if (shader.kind !== kind) {
    const message = `would turn ${path} from one of the ${kind}s into one of the ${shader.kind}s`;
    throw invalidField('source', message, 'Add it under another name with create_shader.');
  }
  const unfit = (parameters: Parameters) => misfits(shader, parameters).length > 0;
  const reset = usesOf(state, path, unfit);
  if (!force && (reset.cues.length > 0 || reset.presets.length > 0)) {
    const detail = `The new ${path} does not take values that are set in ${describe(reset)}.`;
    const hint =
      'Keep those parameters and their ranges, or set force to put the values back to their defaults.';
    throw new Refusal('CONFLICT', detail, hint);
  }
  const next = rewrite(state, path, unfit, (parameters) => storable(shader, parameters));
  const { file, vertexFile } = findEntry(state.library, path);
  const library = new Map(state.library).set(path, ownEntry(shader, file!, vertexFile));
  return { state: { ...next, library }, reset };
}

/** Being in use stops the deletion, unless `force` takes the shader out of those looks and deletes its presets. */
export function deleteShader(state: State, path: string, force: boolean) {
  findOwnShader(state.library, path);
  const uses = usesOf(state, path);
  if (!force && describe(uses)) {
    const hint = 'Change those first, or set force to take the shader out of them and delete its presets.';
    throw new Refusal('CONFLICT', `${path} is used by ${describe(uses)}.`, hint);
  }
  const library = new Map(state.library);
  library.delete(path);
  return { state: { ...rewrite(state, path, always, () => null), library }, uses };
}

type Test = (parameters: Parameters) => boolean;
const always: Test = () => true;

function holds(look: Look, path: string, test: Test, transition?: Stage | null): boolean {
  return [...stagesOf(look), transition].some((stage) => stage?.path === path && test(stage.parameters));
}

export function usesOf({ show, live }: State, path: string, test = always): ShaderUses {
  return {
    cues: show.cues.filter((cue) => holds(cue.contents, path, test, cue.transition)).map((cue) => cue.number),
    presets: show.presets
      .filter((preset) => preset.shader === path && test(preset.parameters))
      .map(presetPath),
    live: holds(live.deck.look, path, test),
  };
}

/** For content whose deletion leaves the looks that use it as they are. */
export function checkUnused(state: State, path: string): void {
  const uses = describe(usesOf(state, path));
  if (uses) throw new Refusal('CONFLICT', `${path} is used by ${uses}.`, 'Change those first, or set force.');
}

function describe({ cues, presets, live }: ShaderUses): string {
  const parts = [cues.length > 0 && named('cue', cues), presets.length > 0 && named('preset', presets)];
  return [...parts, live && 'the live look'].filter(Boolean).join(' and ');
}

/** Changes the values of each use that passes `test`; null removes the use. */
function rewrite(
  state: State,
  path: string,
  test: Test,
  change: (parameters: Parameters) => Parameters | null,
) {
  const changed = <Use extends Pick<Stage, 'parameters'>>(use: Use, shader: string): Use | null => {
    if (shader !== path || !test(use.parameters)) return use;
    const parameters = change(use.parameters);
    return parameters && { ...use, parameters };
  };
  const inLook = (look: Look) => mapStages(look, (stage) => changed(stage, stage.path));
  const { cues, presets } = state.show;
  const uses = usesOf(state, path, test);
  let next = uses.live ? withDeck(state, { look: inLook(state.live.deck.look) }) : state;
  if (uses.cues.length > 0) {
    next = withShow(next, {
      cues: cues.map((cue) =>
        holds(cue.contents, path, test, cue.transition)
          ? {
              ...cue,
              contents: inLook(cue.contents),
              transition: cue.transition && changed(cue.transition, cue.transition.path),
            }
          : cue,
      ),
    });
  }
  if (uses.presets.length === 0) return next;
  return withShow(next, { presets: presets.flatMap((preset) => changed(preset, preset.shader) ?? []) });
}
