import { existsSync, readFileSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { freePath, lazyEntry, type Library, type LibraryEntry } from '../content/library.ts';
import { messageOf } from '../refusal.ts';
import type { FileChanges } from './atomic-files.ts';
import { AuditionLog, type Line, type Sighting } from './audition-log.ts';
import { builtInShaders } from './built-in-shaders.ts';
import { AUDITIONS_FOLDER, LIBRARY_FOLDER } from './layout.ts';
import { findShaderFiles } from './shader-files.ts';

/** What saving a library takes. */
export interface LibraryChanges {
  files: FileChanges;
  /** Of those, the ones that hold something which the engine has not loaded, such as an edit that failed. */
  unknown: string[];
  /** Call before the files are written, and `done` after. */
  begin(): Promise<void>;
  done(): void;
}

/** The user's shader files, and how the library in the state stands to them. */
export class LibraryFolder {
  readonly root: string;
  readonly log: AuditionLog;
  /** By file. */
  readonly sightings = new Map<string, Sighting>();
  /** The built-in shaders, and the last good version of each file that is there. No file is parsed for it. */
  readonly atStart: Library;
  private saved: Library;
  /** Libraries that differ only by what was found in the folder have the same origin. */
  private readonly origins = new WeakMap<Library, Library>();
  /** The paths whose files a failed save may have changed. */
  private readonly inDoubt = new Map<string, LibraryEntry>();

  constructor(folder: string, onWarning: (message: string) => void, mayTidy = true) {
    this.root = join(folder, LIBRARY_FOLDER);
    this.log = new AuditionLog(join(folder, AUDITIONS_FOLDER));
    const library = builtInShaders();
    const lines = this.log.read();
    const linesByFile = new Map<string, Line[]>(
      findShaderFiles(this.root).shaders.map(({ file }) => [file, []]),
    );
    for (const line of lines) {
      if (line.passed ?? line.sighting) linesByFile.get(line.file)?.push(line);
      else linesByFile.get(line.file)?.splice(0);
    }
    const kept: Line[] = [];
    for (const [file, own] of linesByFile) {
      const sighted = own.findLastIndex(({ sighting }) => sighting);
      const good = this.lastGood(own, sighted);
      // A full disk may have kept out the note of the version that played, and the file is then read again.
      const last = own.at(-1);
      if (last?.sighting && (good ?? !last.playing)) this.sightings.set(file, last.sighting);
      kept.push(...own.filter((line, index) => line === good || index === sighted));
      if (!good) continue;
      const { path, vertexFile, id, summary } = good.passed!;
      const entry = lazyEntry({ builtIn: false, file, vertexFile, summary: { ...summary, id } }, () =>
        this.log.shaderOf(good),
      );
      // A built-in shader that came with a later version gives way, as cues mean the user's by this path.
      library.set(library.get(path)?.builtIn === false ? freePath(library, summary.kind, file) : path, entry);
    }
    this.atStart = this.saved = library;
    try {
      if (mayTidy) this.log.compact(lines, kept);
    } catch (error) {
      onWarning(`${AUDITIONS_FOLDER} could not be tidied: ${messageOf(error)}`);
    }
  }

  /** Says that `after` came from the folder, so that saving it writes nothing over what the user may be editing. */
  found(before: Library, after: Library): void {
    this.origins.set(after, this.originOf(before));
  }

  changesFor(library: Library): LibraryChanges {
    const { saved, inDoubt } = this;
    const compared =
      this.originOf(library) === this.originOf(saved) ? [] : [...saved.keys(), ...library.keys()];
    const paths = new Set([
      ...inDoubt.keys(),
      ...compared.filter((path) => library.get(path) !== saved.get(path)),
    ]);
    const own = (entries: Library) =>
      [...paths].flatMap((path) =>
        entries.get(path)?.file === undefined ? [] : { path, entry: entries.get(path)! },
      );
    const known = [...own(saved), ...own(inDoubt)].flatMap(textsOf);
    const wanted = new Map(own(library).flatMap(textsOf));
    const names = [...new Set([...known.map(([file]) => file), ...wanted.keys()])];
    const inData = (file: string) => join(LIBRARY_FOLDER, file);
    const isUnknown = (file: string) =>
      existsSync(join(this.root, file)) &&
      ![...known, ...wanted].some(([name, text]) => name === file && this.holds(file, text));
    return {
      files: new Map(
        names.map((file) => [inData(file), wanted.has(file) ? Buffer.from(wanted.get(file)!) : undefined]),
      ),
      unknown: names.filter(isUnknown).map(inData),
      begin: async () => {
        const passes = own(library).map(({ path, entry }) => ({
          path,
          shader: entry.shader,
          file: entry.file!,
          vertexFile: entry.vertexFile,
        }));
        await this.log.append(passes, []);
        for (const { file } of passes) await mkdir(dirname(join(this.root, file)), { recursive: true });
        for (const { path, entry } of [...own(saved), ...own(library)]) inDoubt.set(path, entry);
      },
      done: () => {
        inDoubt.clear();
        this.saved = library;
      },
    };
  }

  /** A save notes its shader before it writes the file, and may not have got that far. */
  private lastGood(lines: Line[], sighted: number): Line | undefined {
    const playing = lines[sighted]?.playing;
    return lines.findLast((line, index) => {
      const { passed } = line;
      if (!passed) return false;
      if (index < sighted) return playing === undefined || playing === passed.id;
      const texts = textsOf({ entry: { ...passed, shader: this.log.shaderOf(line) } });
      return texts.every(([file, text]) => this.holds(file, text));
    });
  }

  private originOf(library: Library): Library {
    return this.origins.get(library) ?? library;
  }

  private holds(file: string, text: string): boolean {
    try {
      return readFileSync(join(this.root, file), 'utf8') === String(Buffer.from(text));
    } catch {
      return false;
    }
  }
}

function textsOf({ entry }: { entry: Omit<LibraryEntry, 'builtIn'> }): [file: string, text: string][] {
  const { shader, file, vertexFile } = entry;
  const fragment: [string, string] = [file!, shader.source];
  return vertexFile === undefined ? [fragment] : [fragment, [vertexFile, shader.vertex!]];
}
