import type { Size } from '../plan/plan.ts';
import type { InputSource } from './schema.ts';

export interface MediaFile {
  /** The library folder, and the file's path inside it. */
  folder: string;
  name: string;
  bytes: number;
  modified: number;
}

/** Where the pictures of a library entry come from. */
export type Origin =
  | ({ kind: 'file' } & MediaFile)
  | { kind: 'input'; source: InputSource }
  | { kind: 'text' | 'scrolling-text' | 'clock' | 'countdown' };

export type Fit = 'fit' | 'fill' | 'stretch';

export interface FileFeed extends MediaFile {
  kind: 'file';
  fit: Fit;
  loop: boolean;
}

export interface InputFeed {
  kind: 'input';
  source: InputSource;
  /** Where the input itself cannot be opened, as in a blind preview: the frame that stands for it, if any. */
  still?: FeedPicture | null;
}

export type Wording =
  | { kind: 'text'; text: string }
  | { kind: 'clock'; showSeconds: boolean; hour12: boolean; timeZone: string }
  | { kind: 'countdown'; seconds: number; until: string; endText: string };

export interface Lettering {
  font: string;
  bold: boolean;
  /** The share of the wall's height that the text may take. */
  size: number;
  scrolls: boolean;
}

export interface TextFeed extends Lettering {
  kind: 'text';
  wording: Wording;
}

/** The pictures that a stage's shader reads, as plain data. */
export type Feed = (FileFeed | InputFeed | TextFeed | { kind: 'missing' }) & {
  /** Of its entry in the library. */
  path: string;
  /** Equal for feeds that give the same pictures. */
  key: string;
};

/** RGBA, top row first. */
export interface FeedPicture extends Size {
  pixels: Uint8Array;
  /** Its width over its height on the wall, which its pixels need not match. */
  aspect: number;
}

/** How fine pictures need to be. */
export interface Detail {
  /** A picture of this size over the whole canvas gives the LEDs all that they can show. */
  video: Size;
  /** The columns and rows of a wall that fills the canvas, and otherwise `video`. */
  grid: Size;
}

/** The most that a feed's picture holds. */
export const MAX_FEED_PIXELS = 4_000_000;
/** Scrolling text is folded into lines this long, to fit a texture. */
export const FOLD_LENGTH = 4000;
/** The image input that a feed fills. */
export const FEED_IMAGE = 'picture';
