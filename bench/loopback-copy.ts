import { constants, existsSync } from 'node:fs';
import { copyFile, link, mkdir, readdir, readFile, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { inputsIn, mediaPath } from '../engine/media/entries.ts';
import { CLIP_TYPES, typeOfFile } from '../engine/media/schema.ts';
import { Refusal } from '../engine/refusal.ts';
import { destinationOf } from '../engine/rig/destination.ts';
import type { Output } from '../engine/rig/output-schema.ts';
import { DEFAULT_SETTINGS } from '../engine/settings/schema.ts';
import type { State } from '../engine/state.ts';
import { realPathInside } from '../engine/storage/confine.ts';
import { encodeDocument } from '../engine/storage/document.ts';
import * as layout from '../engine/storage/layout.ts';
import { stampOf } from '../engine/storage/library-scan.ts';
import { load } from '../engine/storage/load.ts';
import { splitOffPoints } from '../engine/storage/point-files.ts';

/** Opens a port on 127.0.0.1 in place of the destination of this output, and of those that share it. */
export type OpenPort = (output: Output) => Promise<number>;

/**
 * Makes the new folder `copy`, on which an engine plays the show of `original` and reaches nothing but the ports
 * from `openPort`. It takes only what is known to be harmless, so the schedule, macros, mappings, tokens and
 * identity stay behind. The original is only read, and an engine may be running on it.
 */
export async function copyForLoopback(original: string, copy: string, openPort: OpenPort) {
  if (!existsSync(join(original, layout.RIG_FILE)))
    throw new Refusal('NOT_FOUND', `${original} is not a data folder.`, 'Give the same --data as to serve.');
  const { state, warnings } = await readWhole(original);
  const outputs = await turnToLoopback(state.rig.outputs, openPort);
  await mkdir(copy);
  try {
    for (const [path, content] of harmlessFiles(state, outputs)) {
      await mkdir(dirname(join(copy, path)), { recursive: true });
      await writeFile(join(copy, path), encodeDocument(content));
    }
    const mentions = await copyShows(original, copy);
    await copyTree(original, copy, layout.AUDITIONS_FOLDER, clone);
    await copyTree(original, copy, layout.LIBRARY_FOLDER, async (from, to, name) => {
      if (!CLIP_TYPES.includes(typeOfFile(name))) await clone(from, to);
      // The engine never writes into a clip, so one that is played can be shared where the disk is the same.
      else if (mentions(mediaPath(name))) await link(from, to).catch(() => clone(from, to));
    });
  } catch (error) {
    await rm(copy, { recursive: true });
    throw error;
  }
  return { outputs, warnings };
}

/** The rig and its point files have to be of one save. */
async function readWhole(folder: string): Promise<{ state: State; warnings: string[] }> {
  for (let triesLeft = 5; ; triesLeft--) {
    const warnings: string[] = [];
    const before = await stampOf(folder, [layout.RIG_FILE]);
    const loading = load(folder, 0, (warning) => warnings.push(warning), {});
    await Promise.allSettled([loading]);
    if (before === (await stampOf(folder, [layout.RIG_FILE])))
      return { state: (await loading).state, warnings };
    if (triesLeft === 0)
      throw new Refusal(
        'CONFLICT',
        `The rig in ${folder} keeps changing.`,
        'Try again when it is left alone.',
      );
  }
}

/** A destination keeps a port to itself, as two controllers may each have a universe 1. */
async function turnToLoopback(outputs: Output[], openPort: OpenPort): Promise<Output[]> {
  const ports = new Map<string, number>();
  const turned: Output[] = [];
  for (const output of outputs) {
    const key = destinationOf(output)?.key ?? output.id;
    if (!ports.has(key)) ports.set(key, await openPort(output));
    const direct = { delivery: undefined, interface: undefined, answerPolls: undefined };
    turned.push({ ...output, ...direct, host: '127.0.0.1', port: ports.get(key) });
  }
  return turned;
}

function harmlessFiles(
  { settings, rig, library, typeLibrary }: State,
  outputs: Output[],
): [string, object][] {
  const { sourceSwitchFadeSeconds, paletteFadeSeconds } = settings;
  const mcp = { ...DEFAULT_SETTINGS.mcp, enabled: false };
  const { document, files } = splitOffPoints({ ...rig, outputs, videoOutputs: [], videoPresets: [] });
  // Looks that name an input still load, and nothing is opened for it.
  const inputs = inputsIn(library).map(({ name }) => ({ name, source: { kind: 'push' } }));
  return [
    [layout.SETTINGS_FILE, { ...DEFAULT_SETTINGS, sourceSwitchFadeSeconds, paletteFadeSeconds, mcp }],
    [layout.RIG_FILE, document],
    ...files,
    [layout.TYPES_FILE, typeLibrary],
    [layout.INPUTS_FILE, { inputs }],
  ];
}

/** Copies the shows and the live state, and gives a test of whether any of them holds a path. */
async function copyShows(original: string, copy: string): Promise<(path: string) => boolean> {
  const texts: Buffer[] = [];
  const keep = async (from: string, to: string) => {
    const text = await readFile(from);
    texts.push(text);
    await writeFile(to, text);
  };
  for (const name of [layout.LIVE_FILE, layout.backupOf(layout.LIVE_FILE)])
    await keep(join(original, name), join(copy, name)).catch(passOverMissing);
  await copyTree(original, copy, layout.SHOWS_FOLDER, keep);
  return (path) => texts.some((text) => text.includes(JSON.stringify(path)));
}

/** Leaves out what the engine passes over: hidden names, linked folders and links that lead outside. */
async function copyTree(
  original: string,
  copy: string,
  folder: string,
  take: (from: string, to: string, name: string) => Promise<void>,
): Promise<void> {
  const root = join(original, folder);
  const folders = [''];
  for (const within of folders) {
    await mkdir(join(copy, folder, within), { recursive: true });
    const entries = await readdir(join(root, within), { withFileTypes: true }).catch(passOverMissing);
    for (const entry of entries ?? []) {
      const name = within + entry.name;
      if (entry.name.startsWith('.')) continue;
      if (entry.isDirectory()) folders.push(`${name}/`);
      const file = await realFile(root, name).catch(() => undefined);
      if (file) await take(file, join(copy, folder, name), name).catch(passOverMissing);
    }
  }
}

async function realFile(root: string, name: string): Promise<string | undefined> {
  const path = realPathInside(root, name);
  return (await stat(path)).isFile() ? path : undefined;
}

const clone = (from: string, to: string) => copyFile(from, to, constants.COPYFILE_FICLONE);

/** A running engine may delete a file meanwhile, and a drive's own folders may be closed to its users. */
function passOverMissing(error: NodeJS.ErrnoException): undefined {
  if (error.code !== 'ENOENT' && error.code !== 'EACCES') throw error;
}
