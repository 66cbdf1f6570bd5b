import { z } from 'zod';
import { liveSchema } from '../live/schema.ts';
import { changeSettings, DEFAULT_SETTINGS, settingsChangesSchema } from '../settings/schema.ts';
import { showNameSchema } from '../shelf/schema.ts';

export const IDENTITY_FILE = 'identity.json';
export const SETTINGS_FILE = 'settings.json';
export const RIG_FILE = 'rig.json';
export const TYPES_FILE = 'fixture-types.json';
export const CONTROLLERS_FILE = 'controllers.json';
export const INPUTS_FILE = 'inputs.json';
export const MACROS_FILE = 'macros.json';
export const SCHEDULE_FILE = 'schedule.json';
export const LIVE_FILE = 'live.json';
export const SHOWS_FOLDER = 'shows';
export const RECORDINGS_FOLDER = 'recordings';
export const POINTS_FOLDER = 'points';
export const LIBRARY_FOLDER = 'library';
export const AUDITIONS_FOLDER = '.auditions';

export const identityFileSchema = z.strictObject({ cid: z.uuid() });
export const settingsFileSchema = settingsChangesSchema.transform((set) =>
  changeSettings(DEFAULT_SETTINGS, set),
);
/** The open show's name is kept with the live state that refers to it. */
export const liveFileSchema = liveSchema.extend({ openShow: showNameSchema });

/** What Windows forbids, a dot that would hide the file, a device's name, and what would read as an escape. */
const UNSAFE = /[<>:"/\\|?*]|^\.|^(?=(?:con|prn|aux|nul|com\d|lpt\d) *(?:\.|$)).|%(?=[0-7][\dA-F])/gi;

export function showFile(name: string): string {
  const safe = name.replace(UNSAFE, (character) => `%${character.charCodeAt(0).toString(16).toUpperCase()}`);
  return `${SHOWS_FOLDER}/${safe}.json`;
}

/** The show that a file of the shows folder holds, if it holds one. */
export function showNameOf(fileName: string): string | undefined {
  const stem = fileName.replace(/\.json$/, '');
  const text = stem.replace(/%([0-7][\dA-F])/g, (_escape, hex: string) =>
    String.fromCharCode(parseInt(hex, 16)),
  );
  const name = showNameSchema.safeParse(text).data;
  return name !== undefined && showFile(name) === `${SHOWS_FOLDER}/${fileName}` ? name : undefined;
}

export function backupOf(path: string): string {
  return `${path}.bak`;
}
