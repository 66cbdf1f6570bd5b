import { readFileSync, readdirSync } from 'node:fs';
import { basename, extname, join } from 'node:path';
import { shaderPath, type Library, type LibraryEntry } from '../content/library.ts';
import { parseShader } from '../formats/isf/header.ts';
import { packagePath } from '../package.ts';
import { messageOf } from '../refusal.ts';
import { LIBRARY_FOLDER } from './layout.ts';

export interface ShaderFiles {
  library: Library;
  /** Where in the data folder each of the user's shaders was found. */
  fileByPath: Map<string, string>;
}

/** The built-in shaders, then the user's. A file that cannot be used is reported and left where it is. */
export function readShaders(folder: string, onWarning: (message: string) => void): ShaderFiles {
  const library = new Map<string, LibraryEntry>();
  const fileByPath = new Map<string, string>();
  const readAll = (root: string, builtIn: boolean) => {
    for (const file of readdirSync(root, { recursive: true, encoding: 'utf8' }).sort()) {
      if (extname(file).toLowerCase() !== '.fs' || basename(file).startsWith('.')) continue;
      try {
        const shader = parseShader(readFileSync(join(root, file), 'utf8'));
        const path = shaderPath(shader.kind, basename(file, extname(file)).normalize());
        if (library.has(path)) throw new Error(`There is already a shader at ${path}. Rename the file.`);
        library.set(path, { shader, builtIn });
        if (!builtIn) fileByPath.set(path, join(LIBRARY_FOLDER, file));
      } catch (error) {
        onWarning(`${join(root, file)} was left out of the library: ${messageOf(error)}`);
      }
    }
  };
  readAll(packagePath('shaders'), true);
  readAll(join(folder, LIBRARY_FOLDER), false);
  return { library, fileByPath };
}
