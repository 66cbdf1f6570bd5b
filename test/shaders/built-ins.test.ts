import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { misfits } from '../../engine/content/parameters.ts';
import { packagePath } from '../../engine/package.ts';
import { FOLDERS } from '../../gallery/built-ins.ts';
import { galleryPage } from '../../gallery/page.ts';
import { builtIns } from '../support/looks.ts';

describe.each(FOLDERS)('%s', (folder) => {
  it.each(Object.entries(builtIns(folder)))('%s is described, and has presets that fit', (_, shader) => {
    expect(`${shader.kind}s`).toBe(folder);
    expect(shader.description).not.toBe('');
    expect(shader.categories).not.toEqual([]);
    for (const parameter of shader.parameters) expect(parameter.description, parameter.name).toBeTruthy();
    expect(shader.presets.length).toBeGreaterThanOrEqual(2);
    expect(shader.presets.flatMap(({ parameters }) => misfits(shader, parameters))).toEqual([]);
  });
});

it('the gallery is as `npm run gallery` would write it', () => {
  expect(readFileSync(packagePath('docs/gallery.md'), 'utf8').replaceAll('\r', '')).toBe(galleryPage());
});
