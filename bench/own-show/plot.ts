import { createCanvas } from '@napi-rs/canvas';
import { FONT } from '../../workers/tasks/rig-view/labels.ts';
import { shortName, verdictOf } from './report.ts';
import { holds, type Result, sameIn } from './result.ts';

const [WIDTH, LEFT, RIGHT, TOP, ROW, SHARPNESS] = [960, 270, 170, 64, 26, 2];
const COLORS = {
  page: '#0c0d10',
  text: '#e9ebef',
  muted: '#939aa7',
  draw: '#8aa4ff',
  send: '#4ade9c',
  late: '#ff6b78',
  saved: '#ffb454',
};

/** A PNG with two bars for each trial, against the time that a frame may take. */
export function plotOf(result: Result, saved?: Result): Buffer {
  const trials = [...result.looks, ...result.walls];
  const bottom = TOP + ROW * trials.length;
  const canvas = createCanvas(WIDTH * SHARPNESS, (bottom + 64) * SHARPNESS);
  const pen = canvas.getContext('2d');
  pen.scale(SHARPNESS, SHARPNESS);
  const budgetMs = 1000 / result.fps;
  const xOf = (ms: number) => LEFT + (WIDTH - LEFT - RIGHT) * Math.min(1, ms / budgetMs / 1.5);
  function box(color: string, x: number, y: number, width: number, height: number) {
    pen.fillStyle = color;
    pen.fillRect(x, y, Math.max(1, width), height);
  }
  function write(
    color: string,
    text: string,
    x: number,
    y: number,
    align: 'left' | 'right' | 'center' = 'left',
  ) {
    Object.assign(pen, { fillStyle: color, font: FONT, textAlign: align, textBaseline: 'middle' });
    pen.fillText(text, x, y, align === 'right' ? x - 16 : WIDTH - x - 16);
  }

  box(COLORS.page, 0, 0, WIDTH, bottom + 64);
  write(COLORS.text, verdictOf(result), 16, 20);
  write(COLORS.muted, result.machine, 16, 40);
  trials.forEach((trial, row) => {
    const y = TOP + ROW * row;
    write(holds(trial) ? COLORS.text : COLORS.late, shortName(trial), LEFT - 10, y + 10, 'right');
    box(COLORS.draw, LEFT, y + 1, xOf(trial.renderMs) - LEFT, 11);
    box(COLORS.send, LEFT, y + 14, xOf(trial.outputMs) - LEFT, 5);
    const then = sameIn(saved, trial);
    if (then) box(COLORS.saved, xOf(then.renderMs) - 1, y - 1, 2, 15);
    const end = Math.max(trial.renderMs, trial.outputMs, then?.renderMs ?? 0);
    // A mean within the frame does not show why a row fails.
    const late = holds(trial) ? '' : `, ${trial.latePercent.toFixed(1)}% late`;
    write(COLORS.muted, `${trial.renderMs.toFixed(1)} ms${late}`, xOf(end) + 8, y + 7);
  });
  box(COLORS.late, xOf(budgetMs), TOP - 6, 1, bottom - TOP + 8);
  write(COLORS.late, `One frame: ${budgetMs.toFixed(1)} ms`, xOf(budgetMs), bottom + 14, 'center');
  const legend = [
    ['draw', 'Drawing'],
    ['send', 'Sending'],
    ['saved', 'Drawing in the saved run'],
  ] as const;
  legend.slice(0, saved ? 3 : 2).forEach(([color, text], at) => {
    box(COLORS[color], LEFT + 100 * at, bottom + 36, 10, 10);
    write(COLORS.muted, text, LEFT + 100 * at + 16, bottom + 41);
  });
  return canvas.toBuffer('image/png');
}
