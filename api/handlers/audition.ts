import { workloadOf } from '../../engine/content/workload.ts';
import type { Shader } from '../../engine/formats/isf/shader.ts';
import type { State } from '../../engine/state.ts';
import type { Services } from './handler.ts';

/** Gives a shader the pictures that it imports, as `file` of the library folder, and tries it for this rig. */
export async function audition(state: State, parsed: Shader, { renderer, library }: Services, file = '') {
  const { shader, warnings } =
    parsed.imports.length > 0 ? await library.withImports(parsed, file) : { shader: parsed };
  await renderer.audition(shader, workloadOf(state.rig));
  return { shader, warnings: warnings?.length ? warnings : undefined };
}
