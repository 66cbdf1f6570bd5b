import * as fs from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { parseShader } from '../../../engine/formats/isf/header.ts';
import { pointListSchema } from '../../../engine/rig/points-schema.ts';
import { encodeJsonLines, encodeJsonLinesInSlices } from '../../../engine/storage/json-lines.ts';
import { Storage } from '../../../engine/storage/storage.ts';
import { temporaryFolder } from '../../support/engine.ts';
import { flatShader } from '../../support/wall.ts';

const disk = vi.hoisted(() => ({ beforeRename: () => {}, beforeWrite: (_path) => {} }));
vi.mock('node:fs/promises', async (original) => {
  const rename = async (from, to) => {
    disk.beforeRename();
    fs.renameSync(from, to);
  };
  const real = await original();
  const guarded =
    (name) =>
    async (path, ...rest) => (disk.beforeWrite(path), real[name](path, ...rest));
  return { ...real, rename, open: guarded('open'), writeFile: guarded('writeFile'), rm: guarded('rm') };
});

let root, folder, warnings;
beforeEach(() => {
  root = temporaryFolder();
  folder = join(root, 'data');
  warnings = [];
  disk.beforeRename = disk.beforeWrite = () => {};
});
afterEach(() => fs.rmSync(root, { recursive: true }));

const open = (at = folder) => Storage.open(at, 0, (message) => warnings.push(message));
const read = (path) => fs.readFileSync(join(folder, path), 'utf8');
const write = (path, content) => fs.writeFileSync(join(folder, path), content);

/** Changes five files, each so that it tells which edit it holds. */
function edit(state, mark) {
  const shader = parseShader(flatShader('1.0, 0.0, 0.0'));
  const builtIns = [...state.library].filter(([, { builtIn }]) => builtIn);
  return {
    ...state,
    rig: { ...state.rig, canvas: { ...state.rig.canvas, fps: mark } },
    show: { ...state.show, pages: [{ id: 'a', name: `${mark}`, cues: [] }] },
    live: { ...state.live, masters: { ...state.live.masters, speed: mark } },
    library: new Map([...builtIns, [`/sources/${mark}`, { shader, builtIn: false, file: `${mark}.fs` }]]),
  };
}

function marksIn({ rig, show, live, library }) {
  const own = [...library].filter(([, { builtIn }]) => !builtIn).map(([path]) => path.slice(-1));
  return [rig.canvas.fps, show.pages[0]?.name, live.masters.speed, ...own].join('');
}

async function saved(...marks) {
  const opened = await open();
  for (const mark of marks) await opened.storage.save(edit(opened.state, mark));
  await opened.storage.close();
  return opened;
}

describe('a save of several files', () => {
  it('is all or none, wherever it is cut off', async () => {
    const { storage, state } = await saved(1);
    const copies = [];
    disk.beforeRename = () => {
      copies.push(join(root, `cut-${copies.length}`));
      fs.cpSync(folder, copies.at(-1), { recursive: true });
    };
    await storage.save(edit(state, 2));
    disk.beforeRename = () => {};
    await storage.close();

    const outcomes = [];
    for (const copy of copies) outcomes.push(marksIn((await open(copy)).state));
    expect(outcomes).toEqual(['1111', '2222', '2222', '2222', '2222']);
    expect(warnings).toEqual([]);
  });

  it('that fails half way is put right by the next', async () => {
    const { storage, state } = await saved();
    const good = edit(state, 1);
    await storage.save(good);
    await storage.close();
    let renames = 0;
    disk.beforeRename = () => {
      if (++renames === 3) throw new Error('EIO');
    };
    await expect(storage.save(edit(state, 2))).rejects.toMatchObject({ code: 'STORAGE_FAILED' });
    await storage.save(good);
    await storage.close();
    expect(marksIn((await open()).state)).toBe('1111');
  });
});

describe('a disk that takes no writes for a while', () => {
  const refuse = () => {
    throw new Error('EROFS: read-only file system');
  };
  const allow = () => {};

  it('leaves only the live state to be saved after a refused edit', async () => {
    const { storage, state } = await saved();
    await storage.save(state);
    await storage.close();
    const rigFile = () => fs.statSync(join(folder, 'rig.json')).ino;
    const before = rigFile();
    disk.beforeWrite = refuse;
    await expect(storage.save({ ...state, rig: edit(state, 2).rig })).rejects.toThrow('EROFS');
    disk.beforeWrite = allow;
    await storage.save({ ...state, live: edit(state, 3).live });
    await storage.close();
    expect([rigFile(), marksIn((await open()).state)]).toEqual([before, '443']);
  });

  it('opens with a damaged file, and keeps it aside before replacing it', async () => {
    await saved(1);
    write('rig.json', 'damage');
    disk.beforeWrite = refuse;
    const { storage, state } = await open();
    expect(marksIn(state)).toBe('1111');
    disk.beforeWrite = allow;
    await storage.save(state);
    await storage.close();
    const kept = fs.readdirSync(folder).filter((name) => name.startsWith('rig.json.replaced'));
    expect([kept.map(read), JSON.parse(read('rig.json')).canvas.fps]).toEqual([['damage'], 1]);
  });

  it('opens with a journal that it cannot finish, and never plays that over a later edit', async () => {
    await saved(1);
    write('.pending/old', read('rig.json'));
    write('.pending/journal.json', JSON.stringify([{ path: 'rig.json', staged: '.pending/old' }]));
    disk.beforeRename = disk.beforeWrite = refuse;
    const { storage, state } = await open();
    expect(warnings).toEqual([expect.stringContaining('could not be written')]);
    disk.beforeRename = disk.beforeWrite = allow;
    await storage.save({ ...state, rig: edit(state, 2).rig });
    await storage.close();
    expect(marksIn((await open()).state)).toBe('2111');
  });

  it('writes a spare copy that failed after the next save', async () => {
    const { storage, state } = await saved();
    disk.beforeWrite = (path) => path.endsWith('draft') && refuse();
    const edited = edit(state, 2);
    await storage.save(edited);
    await storage.close();
    disk.beforeWrite = allow;
    await storage.save({ ...edited, live: state.live });
    await storage.close();
    expect(read('rig.json.bak')).toBe(read('rig.json'));
  });
});

describe('opening a folder', () => {
  it.each([
    ['rig.json', '{"formatVersion": 1, "canv'],
    ['shows/Untitled.json', ''],
    ['live.json', '{"formatVersion": 1, "masters": 7}'],
    ['identity.json', '\0\0\0'],
  ])('keeps a damaged %s aside and opens its last good copy', async (path, damage) => {
    const { cid } = await saved(1, 2);
    write(path, damage);
    const reopened = await open();
    expect([marksIn(reopened.state), reopened.cid]).toEqual(['2222', cid]);
    expect(warnings).toEqual([expect.stringContaining(`${path} is damaged`)]);
    expect(fs.readFileSync(/kept as (\S+)\./.exec(warnings[0])[1], 'utf8')).toBe(damage);

    await reopened.storage.save(reopened.state);
    await reopened.storage.close();
    await open();
    expect(warnings).toHaveLength(1);
  });

  it('does not call a folder empty when its files are past saving', async () => {
    expect((await saved(1)).empty).toBe(true);
    for (const path of ['rig.json', 'rig.json.bak']) write(path, path);
    const { state, empty } = await open();
    expect([state.rig.canvas.fps, empty]).toEqual([44, false]);
    expect(warnings).toEqual([expect.stringContaining('no good copy')]);
  });

  it('requires a key when the settings are past saving, and goes on doing so', async () => {
    expect((await saved(1)).state.settings.requireKey).toBe(false);
    for (const path of ['settings.json', 'settings.json.bak']) write(path, '{');
    expect((await saved(2)).state.settings.requireKey).toBe(true);
    expect((await open()).state.settings.requireKey).toBe(true);
    expect(warnings).toEqual([expect.stringContaining('no good copy'), expect.stringContaining('token')]);
  });

  it('refuses a newer format and leaves it as it is', async () => {
    await saved(1);
    const newer = '{"formatVersion": 2, "layers": []}';
    write('shows/Untitled.json', newer);
    await expect(open()).rejects.toThrow('newer Ledloom');
    expect(read('shows/Untitled.json')).toBe(newer);
    expect(fs.readdirSync(join(folder, 'shows')).sort()).toEqual(['Untitled.json', 'Untitled.json.bak']);
  });

  it('reads a file that an editor has saved its own way', async () => {
    await saved(1);
    write(
      'rig.json',
      `\uFEFF${JSON.stringify(JSON.parse(read('rig.json')), null, '\t').replaceAll('\n', '\r\n')}`,
    );
    expect([marksIn((await open()).state), warnings]).toEqual(['1111', []]);
  });

  it('never overwrites or deletes a shader file that it has not loaded', async () => {
    await saved();
    write('library/Green.fs', flatShader('0.0, 1.0, 0.0'));
    write('library/1.fs', '/*{ half written');
    const { storage, state } = await open();
    expect(state.library.has('/sources/Green')).toBe(false);

    await storage.save(edit(state, 1));
    await storage.close();
    const kept = fs.readdirSync(join(folder, 'library')).find((file) => file.startsWith('1.fs.replaced'));
    expect(read(`library/${kept}`)).toBe('/*{ half written');
    expect(read('library/Green.fs')).toBe(flatShader('0.0, 1.0, 0.0'));
  });

  it('passes over a note of an audition that was cut off', async () => {
    await saved(1);
    const log = read('.auditions/log');
    write('.auditions/log', log + log.replace('/sources/1', '/sources/9').slice(0, -20));
    expect(marksIn((await open()).state)).toBe('1111');
  });
});

describe('encodeJsonLines', () => {
  it('reads back as the same JSON', async () => {
    await fc.assert(
      fc.property(fc.dictionary(fc.string(), fc.jsonValue(), { minKeys: 1 }), (document) => {
        expect(JSON.stringify(JSON.parse(String(encodeJsonLines(document))))).toBe(JSON.stringify(document));
      }),
    );
  });

  it('writes point lists whole, though it takes them in slices', async () => {
    const lists = [12_345, 5000, 1].map((count) =>
      Array.from({ length: count }, (_, index) => (index % 5000 === 4999 ? null : [index / 8, 0.5])),
    );
    const bytes = await encodeJsonLinesInSlices({ lists: lists.map((list) => pointListSchema.parse(list)) });
    expect(JSON.parse(String(bytes))).toEqual({ lists });
  });

  it('does not encode untouched items again', () => {
    const toJSON = vi.fn(() => 0);
    const fixture = { name: 'A' };
    const other = { tags: [{ toJSON }] };
    encodeJsonLines({ items: [fixture, other] });
    const lines = String(encodeJsonLines({ items: [{ ...fixture, name: 'B' }, other] })).split('\n');
    expect(toJSON).toHaveBeenCalledTimes(1);
    expect(lines.slice(2, 4)).toEqual(['    {"name": "B"},', '    {"tags": [0]}']);
  });
});
