import { describe, expect, it } from 'vitest';
import { Studio } from '../../../workers/render/backstage/studio.ts';
import { createContext } from '../../../workers/render/gl/context.ts';
import { mediaLook } from '../../support/clips.ts';
import { rgbAt } from '../../support/looks.ts';

const studio = new Studio(createContext({ software: false }));

async function draw(source, parameters, width, height, moments = [0], detail = undefined) {
  const look = await mediaLook(undefined, `/sources/${source}`, parameters);
  return studio.drawLook({ look, canvas: { width, height }, width, bpm: 120, moments, detail });
}

/** `#` for full white, `.` for black, and `+` for anything between. */
function rowsOf(picture, step = 1) {
  const mark = (x, y) => ({ 765: '#', 0: '.' })[rgbAt(picture, x, y).reduce((a, b) => a + b)] ?? '+';
  const centres = (side) => Array.from({ length: side / step }, (_, cell) => cell * step + (step >> 1));
  return centres(picture.height).map((y) =>
    centres(picture.width)
      .map((x) => mark(x, y))
      .join(''),
  );
}

const HI = [
  '.............',
  '..#.#.###.#..',
  '..#.#..#..#..',
  '..###..#..#..',
  '..#.#..#.....',
  '..#.#.###.#..',
  '.............',
];

describe('on a low wall', () => {
  it('is crisp', async () => {
    expect(rowsOf((await draw('text', { text: 'Hí!' }, 13, 7))[0])).toEqual(HI);
  });

  it("falls on the wall's own LEDs when the canvas is larger", async () => {
    const detail = { video: { width: 130, height: 70 }, grid: { width: 13, height: 7 } };
    expect(rowsOf((await draw('text', { text: 'Hi!' }, 130, 70, [0], detail))[0], 10)).toEqual(HI);
  });

  it('scrolls by whole LEDs either way, and comes round again', async () => {
    const middleRows = async (direction, cells) => {
      const moments = cells.map((count) => (count + 0.01) / 7);
      const pictures = await draw('scrolling-text', { text: 'Hi!', speed: 1, direction }, 12, 7, moments);
      return pictures.map((picture) => rowsOf(picture)[3]);
    };
    expect(await middleRows('left', [0, 1, 8, 15, 21])).toEqual([
      '......###..#',
      '.....###..#.',
      '#..#..#.....',
      '............',
      '......###..#',
    ]);
    expect(await middleRows('right', [0, 3])).toEqual(['..#..#......', '###..#..#...']);
  });

  it('counts down in real seconds, and then shows its last words', async () => {
    const counted = await draw('countdown', { seconds: 61, endText: 'Go' }, 20, 7, [0, 0.9, 1, 2.5, 61]);
    for (const [index, text] of ['1:01', '1:01', '1:00', '0:59', 'Go'].entries()) {
      expect(rowsOf(counted[index])).toEqual(rowsOf((await draw('text', { text }, 20, 7))[0]));
    }
  });

  it('stacks a clock that is too wide', async () => {
    const rows = rowsOf((await draw('clock', {}, 16, 16))[0]).map((row) => (row.includes('#') ? '#' : '.'));
    expect(rows.join('')).toBe('..#####.#####...');
  });
});

it('scrolls through the longest text without a gap at its folds', async () => {
  const parameters = { text: '-'.repeat(1000), font: 'pixel', size: 1, speed: 20 };
  // Each dash is 6 cells and a gap of 2, so the first fold ends with the 500th.
  const [picture] = await draw('scrolling-text', parameters, 32, 10, [4000.01 / 200]);
  expect(rowsOf(picture)[4]).toBe('######..'.repeat(4));
});

it('takes its colours, and the palette', async () => {
  const [plain] = await draw('text', { text: 'Hi!', color: 'lime', background: '#00000080' }, 13, 7);
  expect([rgbAt(plain, 2, 1), rgbAt(plain, 0, 0)]).toEqual([
    [0, 255, 0],
    [0, 0, 0],
  ]);
  const [tinted] = await draw('text', { text: 'Hi!', usePalette: true, background: 'teal' }, 13, 7);
  expect(rgbAt(tinted, 0, 0)).toEqual([0, 128, 128]);
  expect(rgbAt(tinted, 2, 1)[0]).toBeGreaterThan(rgbAt(tinted, 10, 1)[0] + 50);
});

it('draws other scripts with real letters, even in a font that lacks them', async () => {
  const picture = async (text) =>
    rowsOf((await draw('text', { text, font: 'DejaVu Serif' }, 64, 24))[0]).join();
  // Missing letters would all be the same box.
  const pictures = await Promise.all(['Жук', 'Щит', 'שלם', 'אבג', 'سلم', 'كتب'].map(picture));
  expect(new Set(pictures).size).toBe(6);
  for (const each of pictures) expect(each).toContain('#');
});

it('wraps long text so that all of it shows, and takes markup and control characters as text', async () => {
  const text = 'one %{pts} <b>two</b> \0 "three" four five six seven';
  const rows = rowsOf((await draw('text', { text }, 128, 96))[0]);
  const lines = rows.map((row) => (/[#+]/.test(row) ? '#' : '.')).join('');
  expect(lines).toMatch(/^\.+(#+\.+){3,}$/);
});
