import { existsSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { inputsIn } from '../media/entries.ts';
import type { Input } from '../media/schema.ts';
import { memoize } from '../memoize.ts';
import { Refusal, messageOf } from '../refusal.ts';
import type { Show } from '../show/schema.ts';
import type { State } from '../state.ts';
import { commitFiles, finishInterruptedCommit, type FileChanges } from './atomic-files.ts';
import { Backups } from './backups.ts';
import { encodeDocumentInSlices } from './document.ts';
import * as layout from './layout.ts';
import type { LibraryFolder } from './library-folder.ts';
import { decodeShow, load, type Loaded } from './load.ts';
import { dropUnfinishedUploads } from './media-uploads.ts';
import { splitOffPoints, type SplitRig } from './point-files.ts';
import { keepAside, readStored } from './read-stored.ts';

/** What a file holds: a document, or nothing known for a show that has not been read. */
type Content = object | undefined;

/** Equals no content, so the next save writes or deletes the file. */
const IN_DOUBT = {};

const liveDocument = memoize((live: State['live'], openShow: string) => ({
  openShow,
  ...live,
  test: undefined,
}));

/** The data folder. Its caller holds the folder's lock and saves one state at a time. */
export class Storage {
  private readonly saved: Map<string, Content>;
  private readonly backups: Backups;
  readonly identity: { cid: string };
  readonly library: LibraryFolder;
  private savedRig: SplitRig;
  private inputs: { inputs: Input[] } = { inputs: [] };

  /** Reads the folder. What was missing or damaged is written by the first save. */
  static async open(folder: string, now: number, onWarning: (message: string) => void) {
    // The show has to start on a full or read-only disk too.
    await tidy(folder).catch((error: unknown) => onWarning(writeRefusal(folder, error).message));
    const loaded = await load(folder, now, onWarning);
    const { state, cid, empty } = loaded;
    return { storage: new Storage(folder, loaded, onWarning), state, cid, empty };
  }

  private constructor(
    readonly folder: string,
    { state, cid, unsaved, unkept, libraryFolder }: Loaded,
    private readonly onWarning: (message: string) => void,
  ) {
    this.backups = new Backups(folder, onWarning);
    this.identity = { cid };
    this.library = libraryFolder;
    this.savedRig = splitOffPoints(state.rig);
    this.saved = this.filesOf(state, this.savedRig);
    // A show that could not be read has no contents here, and its file is left as it is.
    for (const path of unsaved) if (this.saved.get(path) !== undefined) this.saved.set(path, IN_DOUBT);
    // As files of the user's own, these are kept aside before they are replaced.
    for (const path of unkept) this.saved.delete(path);
  }

  /** Writes the files whose part of the state is another object than last time: durably, all or none. */
  async save(state: State): Promise<void> {
    const rig = state.rig === this.savedRig.rig ? this.savedRig : splitOffPoints(state.rig);
    const wanted = this.filesOf(state, rig);
    const changes: FileChanges = new Map();
    for (const [path, content] of wanted) {
      if (content === undefined || content === this.saved.get(path)) continue;
      changes.set(path, await encodeDocumentInSlices(content));
    }
    for (const path of this.saved.keys()) if (!wanted.has(path)) changes.set(path, undefined);
    const shaders = this.library.changesFor(state.library);
    if (shaders.files.size === 0) shaders.done();
    if (changes.size + shaders.files.size === 0) return;

    try {
      for (const path of changes.keys()) if (!this.saved.has(path)) await this.makeWayFor(path);
      for (const path of shaders.unknown) await this.makeWayFor(path);
      await shaders.begin();
      await commitFiles(this.folder, new Map([...changes, ...shaders.files]), () => {
        for (const path of changes.keys()) this.saved.set(path, IN_DOUBT);
      });
    } catch (error) {
      throw writeRefusal(this.folder, error);
    }
    shaders.done();
    this.savedRig = rig;
    for (const [path, bytes] of changes) {
      if (bytes) this.saved.set(path, wanted.get(path));
      else this.saved.delete(path);
      if (bytes && path.endsWith('.json')) this.backups.keep(path, bytes);
      if (!bytes && dirname(path) === layout.POINTS_FOLDER) this.backups.drop(path);
    }
  }

  async readShow(name: string): Promise<Show> {
    const path = layout.showFile(name);
    const { content } = await readStored(this.folder, path, decodeShow, this.onWarning);
    if (content) return content;
    const detail = `${path} has gone, or is damaged and has no good copy.`;
    throw new Refusal(
      'NOT_FOUND',
      detail,
      'The warnings of get_status say what is wrong with a damaged file.',
    );
  }

  close(): Promise<void> {
    return this.backups.finished();
  }

  private filesOf(
    { settings, show, schedule, shelf, live, library, typeLibrary, controllers, macros }: State,
    { document, files: pointFiles }: SplitRig,
  ): Map<string, Content> {
    const inputs = inputsIn(library);
    if (!isDeepStrictEqual(inputs, this.inputs.inputs)) this.inputs = { inputs };
    const files = new Map<string, Content>([
      [layout.IDENTITY_FILE, this.identity],
      [layout.SETTINGS_FILE, settings],
      [layout.RIG_FILE, document],
      ...pointFiles,
      [layout.TYPES_FILE, typeLibrary],
      [layout.CONTROLLERS_FILE, controllers],
      [layout.INPUTS_FILE, this.inputs],
      [layout.MACROS_FILE, macros],
      [layout.SCHEDULE_FILE, schedule],
      [layout.LIVE_FILE, liveDocument(live, shelf.open ?? shelf.wanted!)],
    ]);
    if (shelf.open !== null) files.set(layout.showFile(shelf.open), show);
    for (const closed of shelf.closed) files.set(layout.showFile(closed.name), closed.show);
    return files;
  }

  /** A new file never overwrites one that the user put there, such as a shader that did not load. */
  private async makeWayFor(path: string): Promise<void> {
    const file = join(this.folder, path);
    await mkdir(dirname(file), { recursive: true });
    if (existsSync(file))
      this.onWarning(`${path} was replaced, and is kept as ${await keepAside(file, 'replaced')}.`);
  }
}

async function tidy(folder: string): Promise<void> {
  await finishInterruptedCommit(folder);
  await dropUnfinishedUploads(join(folder, layout.LIBRARY_FOLDER));
  for (const name of [layout.SHOWS_FOLDER, layout.POINTS_FOLDER, layout.LIBRARY_FOLDER])
    await mkdir(join(folder, name), { recursive: true });
}

function writeRefusal(folder: string, error: unknown): Refusal {
  const hint = `Check that ${folder} is writable and that its disk has room, then try again.`;
  // The rest of the system's message names a staged file, and would make every repeat look new.
  const [cause] = messageOf(error).split(',');
  return new Refusal('STORAGE_FAILED', `The data folder could not be written (${cause}).`, hint);
}
