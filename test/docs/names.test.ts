import { existsSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { expect, test } from 'vitest';
import { packagePath } from '../../engine/package.ts';
import { anchorOf } from '../../reference/markdown.ts';
import { unknownNamesIn } from '../support/names.ts';
import { PAGES } from './pages.ts';

const { scripts } = JSON.parse(readFileSync(packagePath('package.json'), 'utf8'));
const found = (text, pattern) => [...text.matchAll(pattern)].map(([, part]) => part);
const faults = (find) => PAGES.flatMap((page) => find(page).map((fault) => `${page.path}: ${fault}`));

/** Words that look like operations, and belong to other programs, the log, the metrics or the browser. */
const OTHER_WORDS =
  /^((ledloom|process|nodejs|xlights|engine|mcp|frame_loop|log|request|demo)_.*|list_devices|show_console_page)$/;

function resolves(from, link) {
  const [file, anchor] = link.split('#');
  const path = file ? posix.join(posix.dirname(from), file) : from;
  if (anchor === undefined) return existsSync(packagePath(path));
  const headings = found(PAGES.find((page) => page.path === path)?.prose ?? '', /^#+ (.*)/gm);
  return headings.map(anchorOf).includes(anchor);
}

test('every relative link leads to a file, and to a heading in it', () => {
  const broken = ({ path, prose }) =>
    found(prose, /\]\((?!https?:)([^)]+)\)/g).filter((link) => !resolves(path, link));
  expect(faults(broken)).toEqual([]);
});

test('every page is linked from another', () => {
  const isLinked = (path) =>
    PAGES.some((other) => new RegExp(`[(/]${posix.basename(path)}[#)]`).test(other.prose));
  expect(
    PAGES.slice(1)
      .filter(({ path }) => !isLinked(path))
      .map(({ path }) => path),
  ).toEqual([]);
});

test('every operation that is named exists', () => {
  expect(faults(({ prose }) => unknownNamesIn(prose).filter((name) => !OTHER_WORDS.test(name)))).toEqual([]);
});

test('so does every npm script, and every path in the source', () => {
  const sourcePath =
    /`((?:api|bench|cli|console|engine|mcp|scripts|test|workers)\/[\w/.-]*(?:\/|\.[jt]sx?))`/g;
  const missing = ({ text }) => [
    ...found(text, /npm run ([\w-]+)/g).filter((name) => !(name in scripts)),
    ...found(text, sourcePath).filter((path) => !existsSync(packagePath(path))),
  ];
  expect(faults(missing)).toEqual([]);
});
