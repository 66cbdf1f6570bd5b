import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, posix } from 'node:path';
import { type LibraryEntry, lazyEntry, shaderPath, withoutEnding } from '../content/library.ts';
import { transitionInputs } from '../formats/isf/dialects.ts';
import { parseShader } from '../formats/isf/header.ts';
import { TEXT_ENTRIES } from '../media/entries.ts';
import { packagePath } from '../package.ts';
import { findShaderFiles } from './shader-files.ts';

interface PackagedTransition {
  name: string;
  glsl: string;
  author: string;
  license: string;
}

/** Ledloom's own, and the gl-transitions package under /transitions/gl, each of which is parsed when first used. */
export function builtInShaders(): Map<string, LibraryEntry> {
  const library = new Map<string, LibraryEntry>(TEXT_ENTRIES);
  const root = packagePath('shaders');
  for (const { file } of findShaderFiles(root).shaders) {
    const shader = parseShader(readFileSync(join(root, file), 'utf8'));
    library.set(shaderPath(shader.kind, withoutEnding(posix.basename(file))), { shader, builtIn: true });
  }
  const packaged = createRequire(import.meta.url)(
    'gl-transitions/gl-transitions.json',
  ) as PackagedTransition[];
  for (const { name, glsl, author, license } of packaged) {
    const described = {
      description: `From gl-transitions, by ${author} (${license} licence).`,
      categories: ['gl-transitions'],
    };
    const parameters = transitionInputs(glsl).map(({ NAME }) => ({ name: NAME }));
    const summary = { ...described, kind: 'transition' as const, parameters, presets: [] };
    const entry = lazyEntry({ builtIn: true, summary }, () => ({ ...parseShader(glsl), ...described }));
    library.set(shaderPath('transition', `gl/${name}`), entry);
  }
  return library;
}
