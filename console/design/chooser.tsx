import { useState, type ReactNode } from 'react';
import { useList } from '../link/reads.ts';
import { Button, type Option } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { SearchBox } from '../ui/fields.tsx';
import { Badge, Row } from '../ui/layout.tsx';
import { matcher } from '../ui/words.ts';
import styles from './chooser.module.css';

export const MOST_OFFERED = 100;

export interface Choices<Value> {
  /** The first `MOST_OFFERED` of those that match the search. */
  options: Option<Value>[] | undefined;
  total: number;
  /** What to do if there is nothing to choose from. */
  whenNone: string;
}

interface ChooserProps<Value> {
  title: string;
  useChoices: (search: string) => Choices<Value>;
  /** The word on a button that takes several, in the order of choosing. Without it, the first click is the answer. */
  several?: string;
  tools?: ReactNode;
  onChoose: (values: Value[]) => unknown;
  onClose: () => void;
}

/** A dialog for choosing among more than a menu can hold. */
export function Chooser<Value>({
  title,
  useChoices,
  several,
  tools,
  onChoose,
  onClose,
}: ChooserProps<Value>) {
  const [search, setSearch] = useState('');
  const [chosen, setChosen] = useState<Value[]>([]);
  const { options, total, whenNone } = useChoices(search);

  function choose(value: Value) {
    if (several)
      return setChosen(chosen.includes(value) ? chosen.filter((each) => each !== value) : [...chosen, value]);
    onChoose([value]);
    onClose();
  }

  return (
    <Dialog
      title={title}
      onClose={onClose}
      submit={
        several ? { label: several, disabled: chosen.length === 0, run: () => onChoose(chosen) } : undefined
      }
    >
      <Row>
        <SearchBox label="Search" value={search} onChange={setSearch} />
        {tools}
      </Row>
      <div className={styles.choices}>
        {options?.map(({ value, label }, index) => {
          const place = chosen.indexOf(value) + 1;
          return (
            <Button
              key={index}
              tone="quiet"
              title={label}
              pressed={several ? place > 0 : undefined}
              onClick={() => choose(value)}
            >
              <span className="ellipsis">{label}</span>
              {place > 0 && <Badge>{place}</Badge>}
            </Button>
          );
        })}
        {options?.length === 0 && <p>{search ? 'Nothing matches.' : whenNone}</p>}
        {options && total > options.length && <p>Search to find {total - options.length} more.</p>}
      </div>
    </Dialog>
  );
}

export function choicesAmong<Value>(
  all: Option<Value>[] | undefined,
  search: string,
  whenNone: string,
): Choices<Value> {
  const matches = matcher(search);
  const found = all?.filter(({ label }) => matches(label));
  return { options: found?.slice(0, MOST_OFFERED), total: found?.length ?? 0, whenNone };
}

export const useCues = () => useList('list_cues', { compact: true }).data;

export const cueLabel = (number: number, name = '') =>
  name && name !== `Cue ${number}` ? `${number} · ${name}` : `Cue ${number}`;

export function useCueChoices(search: string): Choices<number> {
  const all = useCues()?.map(({ number, name }) => ({ value: number, label: cueLabel(number, name) }));
  return choicesAmong(all, search, 'There are no cues yet. Shape a look, and record it as a cue.');
}
