import type { OutputOf } from '../../../api/client/client.ts';
import { counted } from '../../ui/words.ts';
import styles from './health.module.css';

const RATE_SECONDS = 3;

const ms = (seconds: number | undefined) =>
  seconds === undefined ? '–' : `${(seconds * 1000).toFixed(seconds < 0.001 ? 2 : 1)} ms`;

/** The rate of new frames now, and the rest over the time that the plots show. */
export function Figures({ timing }: { timing: OutputOf<'get_frame_timing'> }) {
  const { fps, budgetSeconds, total, buckets } = timing;
  const [render, jitter] = [total.renderSeconds?.p99, total.jitterSeconds?.p99];
  const recent = buckets.slice(-RATE_SECONDS);
  const rate = recent.reduce((sum, { sent, repeated }) => sum + sent - repeated, 0) / recent.length;
  const figures = [
    {
      label: 'Frame rate',
      value: buckets.length ? `${rate.toFixed(1)} fps` : '–',
      note: `Set to ${fps}`,
      bad: rate < fps * 0.95,
    },
    {
      label: 'Frame time, p99',
      value: ms(render),
      note: `Budget ${ms(budgetSeconds)}`,
      bad: (render ?? 0) > budgetSeconds,
    },
    {
      label: 'Jitter, p99',
      value: ms(jitter),
      note: `Worst ${ms(total.jitterSeconds?.max)}`,
      bad: (jitter ?? 0) > budgetSeconds / 2,
    },
    {
      label: 'Repeated',
      value: total.repeated.toLocaleString('en'),
      note: `Of ${counted(total.sent, 'frame')}`,
      bad: total.repeated > 0,
    },
  ];
  return (
    <dl className={styles.figures}>
      {figures.map(({ label, value, note, bad }) => (
        <div key={label} className={bad ? styles.bad : undefined}>
          <dt className="muted">{label}</dt>
          <dd className="figures">
            <strong>{value}</strong>
            <span className="muted">{note}</span>
          </dd>
        </div>
      ))}
    </dl>
  );
}
