import { useList } from '../link/reads.ts';
import { write } from '../link/writes.ts';
import { NumberField, Switch } from '../ui/fields.tsx';
import styles from './cues.module.css';

/** Which pages a cue is on, and where. */
export function CuePages({ number }: { number: number }) {
  const { data: pages = [], etag } = useList('list_cue_pages');
  if (pages.length === 0) return null;
  return (
    <div>
      <h3>Pages</h3>
      {pages.map(({ id, name, cues }) => {
        const others = cues.filter((each) => each !== number);
        const store = (order: number[]) => write('update_cue_page', { id, cues: order }, { ifMatch: etag });
        return (
          <div key={id} className={styles.membership}>
            <Switch
              label={name}
              checked={cues.includes(number)}
              onChange={(on) => store(on ? [...others, number] : others)}
            />
            {cues.includes(number) && (
              <>
                <span className="muted">Place</span>
                <NumberField
                  bare
                  integer
                  label={`Place on ${name}`}
                  min={1}
                  max={cues.length}
                  value={cues.indexOf(number) + 1}
                  onCommit={(place) => store(others.toSpliced(place - 1, 0, number))}
                />
              </>
            )}
          </div>
        );
      })}
    </div>
  );
}
