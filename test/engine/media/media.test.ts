import { describe, expect, it } from 'vitest';
import { detailOf } from '../../../engine/media/detail.ts';
import { readMoment, wordsAt } from '../../../engine/media/times.ts';
import { createLedTable } from '../../../engine/rig/led-table.ts';

const HD = { width: 1920, height: 1080 };

function grid(columns, rows, { width, height } = HD) {
  return Array.from({ length: columns * rows }, (_, led) => [
    Math.floor((((led % columns) + 0.5) * width) / columns),
    Math.floor(((Math.floor(led / columns) + 0.5) * height) / rows),
  ]);
}

function tableOf(points) {
  const table = createLedTable(points.length);
  points.forEach((point, led) => table.words.set(point, led * 4));
  return table;
}

describe('detail', () => {
  it('is as fine as the densest LEDs need', () => {
    const widthFor = (points) => detailOf(HD, tableOf(points)).video.width;
    expect(widthFor(grid(64, 32))).toBe(480);
    expect(widthFor(grid(640, 360))).toBe(960);
    expect(widthFor([...grid(64, 32), ...grid(16, 16, { width: 16, height: 16 })])).toBe(1920);
    expect(widthFor(grid(1920, 1))).toBe(1920);
    expect(widthFor([])).toBe(1920);
  });

  it('knows the rows and columns of a wall only if it fills the canvas', () => {
    const canvas = { width: 512, height: 288 };
    expect(detailOf(canvas, tableOf(grid(32, 8, canvas))).grid).toEqual({ width: 32, height: 8 });
    expect(detailOf(canvas, tableOf(grid(32, 8, { width: 100, height: 100 }))).grid).toEqual(canvas);
  });
});

describe('times', () => {
  const date = Date.parse('2030-06-01T15:04:05Z');
  const countdown = (until) => ({ kind: 'countdown', seconds: 0, until, endText: '' });

  it('tells the time in a zone', () => {
    const clock = { kind: 'clock', showSeconds: false, hour12: false, timeZone: 'Asia/Tokyo' };
    expect(wordsAt(clock, date, 0)).toBe('00:04');
    expect(wordsAt({ ...clock, showSeconds: true, hour12: true }, date, 0)).toBe('12:04:05');
  });

  it('counts down to a date', () => {
    expect(wordsAt(countdown('2030-06-03 18:04:06+02:00'), date, 0)).toBe('2d 01:00:01');
    expect(wordsAt(countdown('2030-06-02T15:04:06Z'), date, 0)).toBe('1d 00:00:01');
    expect(wordsAt(countdown('2020-01-01'), date, 0)).toBe('0:00');
  });

  it('counts down to the next such time of day, and then stays at zero', () => {
    const evening = new Date(2030, 5, 1, 23, 0).getTime();
    expect(wordsAt(countdown('0:30'), evening, 0)).toBe('1:30:00');
    expect(wordsAt(countdown('22:59'), evening, 120)).toBe('0:00');
  });

  it('reads no moment that could be meant two ways, or does not exist', () => {
    for (const text of ['01/02/2030', '2030-02-30', '25:00', 'soon']) expect(readMoment(text, 0)).toBeNaN();
  });
});
