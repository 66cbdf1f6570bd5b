import { readdirSync, readFileSync } from 'node:fs';
import { parseShader } from '../engine/formats/isf/header.ts';
import type { Shader } from '../engine/formats/isf/shader.ts';
import { packagePath } from '../engine/package.ts';

export const FOLDERS = ['sources', 'effects', 'transitions'] as const;
export type Folder = (typeof FOLDERS)[number];

/** The built-in shaders of one folder, by name. */
export function builtIns(folder: Folder): Record<string, Shader> {
  const files = readdirSync(packagePath(`shaders/${folder}`)).filter((file) => file.endsWith('.fs'));
  const read = (file: string) => parseShader(readFileSync(packagePath(`shaders/${folder}/${file}`), 'utf8'));
  return Object.fromEntries(files.map((file) => [file.slice(0, -3), read(file)]));
}
