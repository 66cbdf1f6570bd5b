import type { Library, LibraryEntry } from '../content/library.ts';
import { memoize } from '../memoize.ts';
import type { MediaFile, Origin } from './feed.ts';
import { IMAGE_TYPES, type Input, INPUT_FOLDER, MEDIA_FOLDER, typeOfFile } from './schema.ts';
import { CLIP_SHADER, IMAGE_SHADER, INPUT_SHADER, TEXT_SHADERS } from './shaders.ts';

type Entries = [path: string, entry: LibraryEntry][];

export const mediaPath = (name: string) => `${MEDIA_FOLDER}/${name.normalize()}`;
export const inputPath = (name: string) => `${INPUT_FOLDER}/${name}`;

export const TEXT_ENTRIES = Object.entries(TEXT_SHADERS).map(([kind, shader]): Entries[number] => [
  `/sources/${kind}`,
  { shader, builtIn: true, origin: { kind } as Origin },
]);

export function shaderForFile(name: string) {
  return IMAGE_TYPES.includes(typeOfFile(name)) ? IMAGE_SHADER : CLIP_SHADER;
}

function filesIn(library: Library): MediaFile[] {
  return [...library.values()].flatMap(({ origin }) => (origin?.kind === 'file' ? origin : []));
}

/** The library with these as all its media files. It is the same object if it has them already. */
export function withMediaFiles(library: Library, files: MediaFile[]): Library {
  const entries = files.map((file): Entries[number] => {
    const path = mediaPath(file.name);
    const known = library.get(path);
    const same =
      known?.origin?.kind === 'file' &&
      (['name', 'bytes', 'modified'] as const).every(
        (field) => (known.origin as MediaFile)[field] === file[field],
      );
    const origin = { ...file, kind: 'file' as const };
    return [path, same ? known : { shader: shaderForFile(file.name), builtIn: false, origin }];
  });
  const unchanged =
    entries.length === filesIn(library).length &&
    entries.every(([path, entry]) => library.get(path) === entry);
  return unchanged ? library : replaceKind(library, 'file', entries);
}

export const inputsIn = memoize((library: Library): Input[] =>
  [...library].flatMap(([path, { origin }]) =>
    origin?.kind === 'input' ? { name: path.slice(INPUT_FOLDER.length + 1), source: origin.source } : [],
  ),
);

/** The library with these as all its inputs. */
export function withInputs(library: Library, inputs: Input[]): Library {
  const entries = inputs.map(({ name, source }): Entries[number] => {
    const known = library.get(inputPath(name));
    const same = known?.origin?.kind === 'input' && known.origin.source === source;
    return [
      inputPath(name),
      same ? known : { shader: INPUT_SHADER, builtIn: false, origin: { kind: 'input', source } },
    ];
  });
  return replaceKind(library, 'input', entries);
}

function replaceKind(library: Library, kind: Origin['kind'], entries: Entries): Library {
  return new Map([...[...library].filter(([, { origin }]) => origin?.kind !== kind), ...entries]);
}
