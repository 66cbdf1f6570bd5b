import { SUN_EVENTS, WEEKDAYS, whenSchema, type When } from '../../../engine/schedule/schema.ts';
import { Button } from '../../ui/button.tsx';
import { Select, TextField, TextInput } from '../../ui/fields.tsx';
import { FieldGrid } from '../../ui/layout.tsx';
import { OptionalNumber } from '../../ui/optional-number.tsx';
import { capitalised, dotted, wordsIn } from '../../ui/words.ts';
import styles from './schedule.module.css';

const WEEK = [...WEEKDAYS.slice(1), WEEKDAYS[0]];
export const FIRST_TIME = '18:00';
const KINDS = [
  { value: 'clock', label: 'At a time' },
  ...SUN_EVENTS.map((value) => ({ value, label: `At ${value}` })),
  { value: 'cron', label: 'Repeating' },
];

export function whenInWords({ at, offsetMinutes, cron, days, dates, except, from, until }: When): string {
  const offset = offsetMinutes
    ? `${Math.abs(offsetMinutes)} min ${offsetMinutes < 0 ? 'before' : 'after'} `
    : '';
  return dotted(
    at ? capitalised(offset + at) : `Repeating ${cron}`,
    days
      ? WEEK.filter((day) => days.includes(day))
          .map(capitalised)
          .join(', ')
      : at && !dates && 'every day',
    dates && `on ${dates.length > 3 ? `${dates.length} dates` : dates.join(', ')}`,
    [from && `from ${from}`, until && `until ${until}`].filter(Boolean).join(' '),
    except?.length && `not on ${except.length > 3 ? `${except.length} dates` : except.join(', ')}`,
  );
}

interface WhenProps {
  when: When;
  onChange: (when: When) => void;
}

export function TimeFields({ when, onChange }: WhenProps) {
  const { at, cron, offsetMinutes, ...calendar } = when;
  const { days = WEEK } = when;
  const kind = cron !== undefined ? 'cron' : (SUN_EVENTS.find((event) => event === at) ?? 'clock');
  const setKind = (next: string) =>
    onChange({
      ...calendar,
      ...(next === 'cron' ? { cron: '0 * * * *' } : { at: next === 'clock' ? FIRST_TIME : next }),
    });
  function toggle(day: (typeof WEEK)[number]) {
    const next = WEEK.filter((each) => days.includes(each) !== (each === day));
    if (next.length > 0) onChange({ ...when, days: next.length < WEEK.length ? next : undefined });
  }
  return (
    <>
      <FieldGrid>
        <Select label="When" value={kind} options={KINDS} onChange={setKind} />
        {kind === 'clock' && (
          <TextInput
            label="Time"
            type="time"
            required
            step={at!.length > 5 ? 1 : 60}
            value={at!.replace(/^\d:/, '0$&')}
            onChange={(at) => onChange({ ...when, at })}
          />
        )}
        {kind === 'cron' && (
          <TextInput
            label="Cron pattern"
            hint="Minute, hour, day, month, weekday"
            required
            value={cron!}
            onChange={(cron) => onChange({ ...when, cron })}
          />
        )}
        {kind !== 'cron' && (kind !== 'clock' || !!offsetMinutes) && (
          <OptionalNumber
            label="Minutes later"
            placeholder="-30 is earlier"
            schema={whenSchema.shape.offsetMinutes.unwrap()}
            value={offsetMinutes}
            onChange={(offsetMinutes) => onChange({ ...when, offsetMinutes })}
          />
        )}
      </FieldGrid>
      <div role="group" aria-label="Days" className={styles.days}>
        {WEEK.map((day) => (
          <Button key={day} tone="quiet" pressed={days.includes(day)} onClick={() => toggle(day)}>
            {capitalised(day)}
          </Button>
        ))}
      </div>
    </>
  );
}

export function DateFields({ when, onChange }: WhenProps) {
  const one = (field: 'from' | 'until') => ({
    value: when[field] ?? '',
    onChange: (text: string) => onChange({ ...when, [field]: text || undefined }),
  });
  const several = (field: 'dates' | 'except') => ({
    value: when[field]?.join(', ') ?? '',
    onCommit: (text: string) =>
      onChange({ ...when, [field]: wordsIn(text).length > 0 ? wordsIn(text) : undefined }),
  });
  return (
    <>
      <FieldGrid>
        <TextInput label="From" {...one('from')} />
        <TextInput label="Until" {...one('until')} />
      </FieldGrid>
      <FieldGrid>
        <TextField label="Only on" {...several('dates')} />
        <TextField label="Not on" {...several('except')} />
      </FieldGrid>
      <small className="muted">Write 2027-12-31, or 12-31 for every year.</small>
    </>
  );
}
