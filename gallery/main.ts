import { mkdirSync, writeFileSync } from 'node:fs';
import { packagePath } from '../engine/package.ts';
import { builtIns, FOLDERS } from './built-ins.ts';
import { galleryPage, sheetPath } from './page.ts';
import { effectPictures, sourcePictures, transitionPictures } from './scenes.ts';
import { contactSheet } from './sheet.ts';

const PICTURES = { sources: sourcePictures, effects: effectPictures, transitions: transitionPictures };

mkdirSync(packagePath('docs/gallery'), { recursive: true });
for (const folder of FOLDERS) {
  const tiles = Object.entries(builtIns(folder)).map(([name, shader]) => ({
    label: name,
    pictures: PICTURES[folder](name, { shader, values: {} }),
  }));
  writeFileSync(packagePath(`docs/${sheetPath(folder)}`), contactSheet(tiles, 2));
}
writeFileSync(packagePath('docs/gallery.md'), galleryPage());
console.log(`Written to ${packagePath('docs/gallery.md')}`);
