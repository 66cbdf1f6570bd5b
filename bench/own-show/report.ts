import { digits, formatCells } from '../table.ts';
import { heaviestOf, holds, mostLeds, type Result, sameIn, type Trial } from './result.ts';

const LONGEST_NAME = 40;
const HEADINGS = ['', 'Draw', 'p99', 'Send', 'Jitter p99', 'Late', 'Of a core', 'Memory', 'Holds'];

export const shortName = ({ name }: Trial) =>
  name.length > LONGEST_NAME ? `${name.slice(0, LONGEST_NAME - 1)}…` : name;

const ms = (value: number) => `${value.toFixed(2)} ms`;
const change = (now: number, then: number) =>
  `${now >= then ? '+' : '−'}${Math.abs(100 * (now / then - 1)).toFixed(0)}%`;

/** The lines of the report. With `saved`, each trial of the same name is compared. */
export function reportOf(result: Result, saved?: Result): string[] {
  const cellsOf = (trial: Trial) => {
    const then = sameIn(saved, trial);
    const total = ({ renderMs, outputMs }: Trial) => renderMs + outputMs;
    return [
      shortName(trial),
      ...[trial.renderMs, trial.renderP99Ms, trial.outputMs, trial.jitterP99Ms].map(ms),
      `${trial.latePercent.toFixed(1)}%`,
      `${trial.corePercent.toFixed(0)}%`,
      `${trial.residentMb.toFixed(0)} MB`,
      holds(trial) ? 'yes' : 'NO',
      ...(saved ? [then ? `${change(total(trial), total(then))} on ${ms(total(then))}` : ''] : []),
    ];
  };
  const headings = saved ? [...HEADINGS, 'Draw and send, against saved'] : HEADINGS;
  return [
    result.machine,
    ...(saved ? [`Saved: ${saved.date.slice(0, 10)}, ${saved.machine}`] : []),
    '',
    ...formatCells(headings, [...result.looks, ...result.walls].map(cellsOf)).split('\n'),
    '',
    ...result.warnings.map((warning) => `warning: ${warning}`),
    verdictOf(result),
    ...(saved ? [`Saved: ${verdictOf(saved)}`] : []),
  ];
}

export function verdictOf(result: Result): string {
  const { looks, fps } = result;
  const heaviest = heaviestOf(looks);
  const show = `${heaviest.leds.toLocaleString('en')} LEDs at ${fps} Hz`;
  if (!holds(heaviest)) {
    const count = looks.filter((look) => !holds(look)).length;
    return `${count} of ${looks.length} looks do not hold on ${show}. The worst is “${shortName(heaviest)}”. Try fewer effects, a smaller canvas or a lower rate.`;
  }
  const most = mostLeds(result);
  const room =
    most === undefined
      ? ''
      : ` The heaviest, “${shortName(heaviest)}”, holds on about ${digits.format(most)}.`;
  return `Every look tried holds on ${show}.${room}`;
}
