import { readdirSync, readFileSync } from 'node:fs';
import { packagePath } from '../../engine/package.ts';

const FENCE = /^ *```(.*)\n([^]*?)^ *```$/gm;

function readPage(path: string) {
  const text = readFileSync(packagePath(path), 'utf8').replaceAll('\r', '');
  const examples = [...text.matchAll(FENCE)]
    .map(({ 1: words, 2: code, index }) => {
      const [language, ...how] = words.split(' ');
      return { page: path, place: `${path}:${text.slice(0, index).split('\n').length}`, language, how, code };
    })
    .filter(({ language }) => !['', 'text'].includes(language));
  return { path, text, prose: text.replace(FENCE, ''), examples };
}

const manual = readdirSync(packagePath('docs')).filter((file) => file.endsWith('.md'));

export const PAGES = ['README.md', ...manual.map((file) => `docs/${file}`)].map(readPage);
