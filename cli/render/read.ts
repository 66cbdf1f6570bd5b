import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Size } from '../../engine/plan/plan.ts';
import { changeCanvas } from '../../engine/rig/edits.ts';
import { blankState, type State } from '../../engine/state.ts';
import { RIG_FILE } from '../../engine/storage/layout.ts';
import { load } from '../../engine/storage/load.ts';
import { findShaderFiles, readShader, withImports } from '../../engine/storage/shader-files.ts';
import { Failure } from '../arguments.ts';
import { dataFolder } from '../data-folder.ts';
import { warn } from '../print.ts';

/** It takes no lock and writes nothing, so an engine that runs on the folder notices nothing. */
export async function readState(
  from: { data?: string; show?: string } | undefined,
  canvas?: Size,
): Promise<State> {
  const folder = from && dataFolder(from.data);
  if (folder && !existsSync(join(folder, RIG_FILE)))
    throw new Failure(`${folder} is not a data folder. Give the same --data as to serve.`, 1);
  const state = folder ? (await load(folder, 0, warn, { show: from.show })).state : blankState();
  return canvas ? { ...state, rig: changeCanvas(state.rig, canvas) } : state;
}

/** With its vertex shader, and the pictures that it imports from its own folder. */
export async function readShaderFile(path: string) {
  if (!existsSync(path)) throw new Failure(`There is no file ${path}.`, 1);
  const [root, file] = [dirname(path), basename(path)];
  const found = findShaderFiles(root, false).shaders.find((each) => each.file === file);
  const { shader, warnings } = await withImports(
    root,
    file,
    await readShader(root, found ?? { file }),
    async (files) => (await import('../../workers/render/backstage/decode-picture.ts')).decodePicture(files),
  );
  warnings.forEach(warn);
  return { name: file, shader };
}
