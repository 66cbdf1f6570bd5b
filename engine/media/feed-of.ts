import type { Library } from '../content/library.ts';
import { withDefaults } from '../content/parameters.ts';
import type { Parameters } from '../content/schema.ts';
import type { Stage } from '../looks/schema.ts';
import type { Feed, Origin, Wording } from './feed.ts';
import { MEDIA_FOLDER } from './schema.ts';
import { FITS } from './shaders.ts';

export function isMediaPath(path: string): boolean {
  return path.startsWith(`${MEDIA_FOLDER}/`);
}

/** Nothing for a stage that is only a shader. */
export function feedOf({ path, parameters }: Stage, library: Library): Feed | undefined {
  const entry = library.get(path);
  if (!entry && isMediaPath(path)) return { kind: 'missing', path, key: path };
  if (!entry?.origin) return undefined;
  const feed = { ...describe(entry.origin, withDefaults(entry.shader, parameters)), path };
  return { ...feed, key: JSON.stringify(feed) };
}

function describe(origin: Origin, values: Parameters) {
  if (origin.kind === 'input') return origin;
  if (origin.kind === 'file')
    return { ...origin, fit: FITS[Number(values.fit)]!, loop: values.loop !== false };
  return {
    kind: 'text' as const,
    wording: wordingOf(origin.kind, values),
    font: String(values.font),
    bold: values.bold === true,
    size: Number(values.size),
    scrolls: origin.kind === 'scrolling-text',
  };
}

function wordingOf(kind: Origin['kind'], values: Parameters): Wording {
  const { text, showSeconds, hour12, timeZone, seconds, until, endText } = values;
  if (kind === 'clock') {
    return { kind, showSeconds: showSeconds === true, hour12: hour12 === true, timeZone: String(timeZone) };
  }
  if (kind !== 'countdown') return { kind: 'text', text: String(text) };
  return { kind, seconds: Number(seconds), until: String(until), endText: String(endText) };
}
