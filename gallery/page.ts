import type { Shader } from '../engine/formats/isf/shader.ts';
import { builtIns, type Folder, FOLDERS } from './built-ins.ts';

const INTRODUCTION = `# Gallery

<!-- Written by \`npm run gallery\` from the headers in shaders/. -->

These shaders come with Ledloom. \`get_shader\` gives each parameter's range and meaning, and a preset's path is
like \`/presets/sources/fire/Embers\`. \`npm run gallery\` draws this page again.`;

const NOTES: Record<Folder, string> = {
  sources: `Each is shown on a 192 × 64 wall, on a 16 × 16 panel, and on a strip of 150 LEDs with four seconds running down
the picture. What a description calls clear is transparent, so lower layers show through it. Those with a speed
keep to the tempo when \`followBeat\` is set, and those that mention the beat always do.`,
  effects: 'Each is shown on the same three shapes, over `cells`, `plasma` or `ribbons`.',
  transitions:
    "Give one as a cue's `transition`. Each is shown a quarter, half and three quarters of the way through.",
};

export const sheetPath = (folder: Folder) => `gallery/${folder}.jpg`;

function row([name, { description, parameters, presets }]: [string, Shader]): string {
  const settings = parameters.filter((parameter) => parameter.name !== 'progress');
  const names = (list: { name: string }[]) => list.map((entry) => entry.name).join(', ');
  return `| \`${name}\` | ${description} | ${names(settings)} | ${names(presets)} |`;
}

function section(folder: Folder): string {
  const title = folder[0]!.toUpperCase() + folder.slice(1);
  const table = ['| Name | What it does | Parameters | Presets |', '| --- | --- | --- | --- |'];
  const rows = Object.entries(builtIns(folder)).map(row);
  const picture = `![The built-in ${folder}](${sheetPath(folder)})`;
  // Padding these tables' columns to one width would triple the file.
  const parts = [
    `## ${title}`,
    NOTES[folder],
    picture,
    ['<!-- prettier-ignore -->', ...table, ...rows].join('\n'),
  ];
  return parts.join('\n\n');
}

/** The text of docs/gallery.md. */
export function galleryPage(): string {
  return `${[INTRODUCTION, ...FOLDERS.map(section)].join('\n\n')}\n`;
}
