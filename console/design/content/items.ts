import type { OutputOf } from '../../../api/client/client.ts';
import type { ContentItem } from '../../../engine/content/schema.ts';
import { useRead, type ReadOptions } from '../../link/reads.ts';

export type Item = Pick<ContentItem, 'path' | 'kind'>;

export const FOLLOWS_CONTENT: ReadOptions = { also: ['library', 'show.presets'] };

export const useShader = (path: string) =>
  useRead('get_shader', { path }, { also: ['show.presets', 'show.cues'] });

export const nameOf = ({ path }: { path: string }) => path.slice(path.lastIndexOf('/') + 1);

/** What a preset holds values for, or else the item itself. */
export function shaderOf({ path, kind }: Item): string {
  return kind === 'preset' ? path.slice('/presets'.length, path.lastIndexOf('/')) : path;
}

export const isEffect = (item: Item) => shaderOf(item).startsWith('/effects/');

/** Transitions belong to cues, and have no place in a look. */
export const fitsALook = (item: Item) => !shaderOf(item).startsWith('/transitions/');

/** Clips, inputs and texts are drawn by shaders of the engine's own, which are of no use in the editor. */
export function hasCode({ path, parameters }: OutputOf<'get_shader'>): boolean {
  return /^\/(sources|effects)\//.test(path) && parameters.every(({ type }) => type !== 'text');
}
