import { access } from 'node:fs/promises';
import { setTimeout as delay } from 'node:timers/promises';
import { entriesByFile, type ShaderFile, summaryOf } from '../../engine/content/library.ts';
import { type Finding, isInUse, withFindings } from '../../engine/content/reload.ts';
import { MAX_SHADERS } from '../../engine/content/schema.ts';
import { workloadOf } from '../../engine/content/workload.ts';
import { shaderRejected } from '../../engine/formats/isf/rejection.ts';
import type { Shader } from '../../engine/formats/isf/shader.ts';
import { messageOf } from '../../engine/refusal.ts';
import type { Sighting } from '../../engine/storage/audition-log.ts';
import { FolderWatch } from '../../engine/storage/folder-watch.ts';
import type { LibraryFolder } from '../../engine/storage/library-folder.ts';
import { filesToRead, stampOf } from '../../engine/storage/library-scan.ts';
import { findShaderFiles, importedFile, readShader, withImports } from '../../engine/storage/shader-files.ts';
import type { Auditioner } from '../../workers/render/contract.ts';
import { ENGINE } from '../wrapper/caller.ts';
import type { Store } from '../wrapper/store.ts';

/** Editors save in several steps. */
const SETTLE_MS = 100;
/** While many files wait, this is how often the library grows and the folder is looked at again. */
const ROUND_MS = 1000;
const RETRY_MS = 5000;
/** More would push every other warning out of the status. */
const MOST_WARNINGS = 10;

type Outcome = Finding & { sighting?: Sighting; warnings?: string[] };

/** Keeps the library in step with its folder. A file joins it, or takes a new version, only after an audition. */
export class Reloader {
  private readonly watch: FolderWatch;
  private waiting: ShaderFile[] = [];
  private stale = false;
  private running: Promise<void> | undefined;
  private closed = false;
  private warned = 0;

  constructor(
    private readonly folder: LibraryFolder,
    private readonly store: Store,
    private readonly auditioner: Auditioner,
    private readonly onWarning: (message: string) => void,
    onAnyChange: () => void,
  ) {
    this.watch = new FolderWatch(folder.root, this.wake, onWarning, onAnyChange);
  }

  start(): void {
    for (const { file, reason, lastGoodVersion } of this.refused())
      this.warnOfRefusal(file, reason, lastGoodVersion);
    this.store.on('change', ({ changed }) => {
      if (changed.includes('rig') && this.refused().length > 0) this.wake();
    });
    this.wake();
  }

  close(): void {
    this.closed = true;
    this.watch.cover([]);
  }

  status() {
    return {
      reloading: this.running !== undefined,
      waiting: this.waiting.length,
      refused: this.refused().length,
    };
  }

  refused() {
    const refused = [];
    for (const [file, { refusal }] of this.folder.sightings) {
      if (!refusal) continue;
      const lastGoodVersion = entriesByFile(this.store.state.library).get(file)?.path;
      refused.push({ file, reason: refusal.reason, lastGoodVersion });
    }
    return refused;
  }

  private readonly wake = (): void => {
    this.stale = true;
    this.running ??= this.run();
  };

  private async run(): Promise<void> {
    do {
      if (this.stale) await delay(SETTLE_MS, undefined, { ref: false });
      try {
        if (!this.closed) await this.round();
      } catch (error) {
        if (!this.closed) this.onWarning(`The library folder could not be reloaded: ${messageOf(error)}`);
        this.stale = true;
        await delay(RETRY_MS, undefined, { ref: false });
      }
    } while (!this.closed && (this.stale || this.waiting.length > 0));
    this.running = undefined;
    this.warned = 0;
  }

  private async round(): Promise<void> {
    // Taken before the folder is read, so that what an operation does meanwhile can be told and left alone.
    const { library } = this.store.state;
    const loaded = entriesByFile(library);
    const passedIds = new Set([...library.values()].map((entry) => summaryOf(entry).id));
    const gone = this.stale ? await this.scan([...loaded.keys()]) : [];
    const outcomes: Outcome[] = gone.map((file) => ({ file, before: loaded.get(file)?.entry }));
    for (
      const end = performance.now() + ROUND_MS;
      this.waiting.length > 0 && performance.now() < end && !this.closed;
    ) {
      const next = this.waiting[0]!;
      const { path, entry: before } = loaded.get(next.file) ?? {};
      const hasRoom = before !== undefined || loaded.size + outcomes.length < MAX_SHADERS;
      outcomes.push({ ...next, before, ...(await this.examine(next, passedIds, hasRoom)) });
      this.waiting.shift();
      if (path !== undefined && isInUse(this.store.state, path)) break;
    }
    if (outcomes.length > 0 && !this.closed) await this.publish(outcomes);
  }

  /** Lines up the files to read, and returns those that have gone. */
  private async scan(loadedFiles: string[]): Promise<string[]> {
    const { root, sightings } = this.folder;
    // A folder on a drive that has gone is waited for, and its shaders play on.
    await access(root);
    const { shaders, folders } = findShaderFiles(root);
    this.stale = this.watch.cover(folders);
    const backlog = new Set(this.waiting.map(({ file }) => file));
    const due = await filesToRead(root, shaders, sightings, workloadOf(this.store.state.rig));
    // An edit or a fresh drop does not wait for a whole collection.
    const rank = ({ file }: ShaderFile) => (sightings.has(file) ? 0 : backlog.has(file) ? 2 : 1);
    this.waiting = due.sort((a, b) => rank(a) - rank(b));
    const present = new Set(shaders.map(({ file }) => file));
    return [...new Set([...loadedFiles, ...sightings.keys()])].filter((file) => !present.has(file));
  }

  private async examine(found: ShaderFile, passedIds: Set<string | undefined>, hasRoom: boolean) {
    const { root } = this.folder;
    const { file, vertexFile } = found;
    const workload = workloadOf(this.store.state.rig);
    const sighting: Sighting = { stamp: await stampOf(root, [file, vertexFile]), pictureFiles: [] };
    try {
      if (!hasRoom) throw shaderRejected(`The library holds at most ${MAX_SHADERS} shaders.`);
      const parsed = await readShader(root, found);
      sighting.pictureFiles = parsed.imports.flatMap(({ paths }) =>
        paths.map((path) => importedFile(file, path)),
      );
      sighting.stamp += await stampOf(root, sighting.pictureFiles);
      const { shader, warnings } = await this.withImports(parsed, file);
      // A renamed or copied file has been heard already.
      if (!passedIds.has(shader.id)) await this.auditioner.audition(shader, workload);
      passedIds.add(shader.id);
      return { shader, sighting, warnings };
    } catch (error) {
      return { sighting: { ...sighting, refusal: { reason: messageOf(error), workload } } };
    }
  }

  /** With the pictures that it would find as that file of the library folder. */
  withImports(shader: Shader, file: string) {
    return withImports(this.folder.root, file, shader, (files) => this.auditioner.decodePicture(files));
  }

  private async publish(outcomes: Outcome[]): Promise<void> {
    const { folder, store } = this;
    const cause = { operation: 'reload_library', caller: ENGINE, mirrorsDisk: true } as const;
    const { result } = await store.setUp(cause, async (state) => {
      const current = entriesByFile(state.library);
      const valid = outcomes.filter(({ file, before }) => current.get(file)?.entry === before);
      const library = withFindings(
        state.library,
        valid.filter(({ shader, sighting }) => shader ?? !sighting),
      );
      folder.found(state.library, library);
      const after = entriesByFile(library);
      const passes = valid.flatMap(({ file, vertexFile, before, shader }) =>
        shader && after.get(file)!.entry !== before
          ? { file, vertexFile, shader, path: after.get(file)!.path }
          : [],
      );
      const notes = valid.map(({ file, sighting }) => {
        const entry = after.get(file)?.entry;
        return { file, sighting, playing: entry ? summaryOf(entry).id : null };
      });
      // In the write queue, so that no operation's note comes between.
      await folder.log
        .append(passes, notes)
        .catch((error: unknown) =>
          this.onWarning(`Auditions could not be noted for the next start: ${messageOf(error)}`),
        );
      return { state: { ...state, library }, result: { valid, before: current } };
    });
    this.stale ||= result.valid.length < outcomes.length;
    for (const { file, sighting, warnings = [] } of result.valid) {
      const path = result.before.get(file)?.path;
      if (sighting) folder.sightings.set(file, sighting);
      else folder.sightings.delete(file);
      if (sighting?.refusal) this.warnOfRefusal(file, sighting.refusal.reason, path);
      for (const warning of warnings) this.warn(`In ${file}: ${warning}`);
      if (path !== undefined && !store.state.library.has(path) && isInUse(store.state, path))
        this.onWarning(`${file} no longer provides ${path}, so the looks that use it play without it.`);
    }
  }

  private warnOfRefusal(file: string, reason: string, lastGoodVersion: string | undefined): void {
    if (lastGoodVersion === undefined) this.warn(`${file} was left out of the library. ${reason}`);
    else this.onWarning(`${file} was refused, and ${lastGoodVersion} keeps its last good version. ${reason}`);
  }

  private warn(message: string): void {
    const more = 'More shader files have faults. list_refused_shaders names those that were left out.';
    this.onWarning(this.warned++ < MOST_WARNINGS ? message : more);
  }
}
