import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import type { z } from 'zod';
import { resumeChases } from '../chases/run.ts';
import { controllersSchema } from '../controllers/schema.ts';
import { typeLibrarySchema } from '../fixture-types/schema.ts';
import { macrosSchema } from '../jobs/schema.ts';
import { reconcileLive, resumeLive } from '../live/reconcile.ts';
import { withInputs, withMediaFiles } from '../media/entries.ts';
import { inputsFileSchema } from '../media/schema.ts';
import { checkGraph } from '../modulation/graph.ts';
import { NO_MODULATION } from '../modulation/schema.ts';
import { notFound } from '../refusal.ts';
import { rigSchema } from '../rig/schema.ts';
import { checkedSchedule } from '../schedule/edit.ts';
import { scheduleSchema } from '../schedule/schema.ts';
import { DEFAULT_SETTINGS, type Settings } from '../settings/schema.ts';
import { FIRST_SHOW_NAME } from '../shelf/shelf.ts';
import { showSchema, type Show } from '../show/schema.ts';
import { blankState, type State } from '../state.ts';
import { resumeTimelines } from '../timelines/transport.ts';
import { decodeShowAs } from './decode-show.ts';
import { decodeDocument } from './document.ts';
import * as layout from './layout.ts';
import { LibraryFolder } from './library-folder.ts';
import { scanMedia } from './media-files.ts';
import { joinPoints, pointFileSchema, type PointFile } from './point-files.ts';
import { type Decode, readStored } from './read-stored.ts';

export interface Loaded {
  state: State;
  /** This installation's sACN component identifier. */
  cid: string;
  /** There was no rig or show, not even a damaged one. */
  empty: boolean;
  /** The files that are missing or damaged, and so need writing. */
  unsaved: string[];
  /** The damaged ones that there was no room or right to keep aside. */
  unkept: string[];
  libraryFolder: LibraryFolder;
}

export function decodeShow(json: unknown, label: string): Promise<Show> {
  return decodeShowAs(showSchema, json, label);
}

/** Settings that are lost may have required a key, so those that replace them do. */
function fallbackSettings(folder: string, onWarning: (message: string) => void): Settings {
  if (!existsSync(join(folder, layout.SETTINGS_FILE))) return DEFAULT_SETTINGS;
  onWarning(
    'The settings are back at their defaults, except that every call needs a token. `ledloom token create` ' +
      'makes one, and update_settings can then switch requireKey off.',
  );
  return { ...DEFAULT_SETTINGS, requireKey: true };
}

function decodeLive(json: unknown, label: string) {
  const live = decodeDocument(json, layout.liveFileSchema, label);
  checkGraph(live.deck.look.modulation ?? NO_MODULATION);
  return live;
}

/** A `visitor` holds no lock, so it tidies nothing. It may ask for another show than the open one. */
export async function load(
  folder: string,
  now: number,
  onWarning: (message: string) => void,
  visitor?: { show?: string },
): Promise<Loaded> {
  const unsaved: string[] = [];
  const unkept: string[] = [];
  const read = async <Content>(path: string, decode: Decode<Content>) => {
    const { content, intact, isUnkept } = await readStored(folder, path, decode, onWarning, !visitor);
    if (!intact) unsaved.push(path);
    if (isUnkept) unkept.push(path);
    return content;
  };
  const readAs = <Content>(path: string, schema: z.ZodType<Content>) =>
    read(path, (json, label) => decodeDocument(json, schema, label));
  // A copy may lack the empty folders, and a visitor does not make them.
  const namesIn = async (path: string) => (existsSync(join(folder, path)) ? readdir(join(folder, path)) : []);

  const blank = blankState();
  const identity = await readAs(layout.IDENTITY_FILE, layout.identityFileSchema);
  const settings =
    (await readAs(layout.SETTINGS_FILE, layout.settingsFileSchema)) ?? fallbackSettings(folder, onWarning);
  const pointFiles = new Map<string, PointFile | undefined>();
  for (const name of await namesIn(layout.POINTS_FOLDER)) {
    const path = `${layout.POINTS_FOLDER}/${name}`;
    if (name.endsWith('.json')) pointFiles.set(path, await readAs(path, pointFileSchema));
  }
  const decodeRig = (json: unknown, label: string) =>
    decodeDocument(joinPoints(json, pointFiles), rigSchema, label);
  const rig = (await read(layout.RIG_FILE, decodeRig)) ?? blank.rig;
  const typeLibrary = (await readAs(layout.TYPES_FILE, typeLibrarySchema)) ?? blank.typeLibrary;
  const controllers = (await readAs(layout.CONTROLLERS_FILE, controllersSchema)) ?? blank.controllers;
  const macros = (await readAs(layout.MACROS_FILE, macrosSchema)) ?? blank.macros;
  const decodeSchedule = (json: unknown, label: string) =>
    checkedSchedule(decodeDocument(json, scheduleSchema, label));
  const schedule = (await read(layout.SCHEDULE_FILE, decodeSchedule)) ?? blank.schedule;
  const showFiles = (await namesIn(layout.SHOWS_FOLDER)).sort();
  const names = showFiles.flatMap((file) => layout.showNameOf(file) ?? []);
  const empty = names.length === 0 && !(await readdir(folder)).includes(layout.RIG_FILE);
  const stored = await read(layout.LIVE_FILE, decodeLive);
  const { openShow: lastOpen, ...live } = stored ?? { ...blank.live, openShow: names[0] ?? FIRST_SHOW_NAME };
  const wanted = names.find((name) => name.toLowerCase() === visitor?.show?.toLowerCase());
  if (visitor?.show !== undefined && !wanted)
    throw notFound('show', `There is no show named "${visitor.show}".`, `There are: ${names.join(', ')}.`);
  const openShow = wanted ?? lastOpen;
  const isNew = empty || (!stored && names.length === 0);
  const opened = (await read(layout.showFile(openShow), decodeShow)) ?? (isNew ? blank.show : undefined);
  if (!opened) {
    const cause = names.includes(openShow) ? 'is damaged' : 'has gone';
    onWarning(`No show is open, as ${layout.showFile(openShow)} ${cause}. Use open_show or new_show.`);
  }
  const show = opened ?? blank.show;
  const closed = names.filter((name) => !opened || name !== openShow).map((name) => ({ name }));
  const libraryFolder = new LibraryFolder(folder, onWarning, !visitor);
  const library = libraryFolder.atStart;
  const inputs = (await readAs(layout.INPUTS_FILE, inputsFileSchema))?.inputs ?? [];
  const media = await scanMedia(resolve(folder, layout.LIBRARY_FOLDER));
  const state: State = {
    ...blank,
    settings,
    rig,
    show,
    schedule,
    shelf: opened ? { open: openShow, closed } : { open: null, wanted: openShow, closed },
    live: resumeLive(reconcileLive(live, show, show), now),
    library: withMediaFiles(withInputs(library, inputs), media),
    typeLibrary,
    controllers,
    macros,
  };
  const resumed = resumeChases(resumeTimelines(state, { now, date: Date.now() }), now);
  return { state: resumed, cid: identity?.cid ?? randomUUID(), empty, unsaved, unkept, libraryFolder };
}
