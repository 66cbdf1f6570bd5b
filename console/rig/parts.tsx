import { Cable, Plus, Upload } from 'lucide-react';
import { useState, type ComponentProps, type ReactNode } from 'react';
import type { Output } from '../../engine/rig/output-schema.ts';
import { Button } from '../ui/button.tsx';
import { Select } from '../ui/fields.tsx';
import { Empty, Row } from '../ui/layout.tsx';
import { goTo } from '../ui/route.ts';
import styles from './rig.module.css';

/** A name over its small print. */
export function Lines({ title, note, children }: { title: string; note: string; children?: ReactNode }) {
  return (
    <span className={styles.lines}>
      <span className="ellipsis" title={title}>
        {title}
      </span>
      <small className="muted ellipsis" title={note}>
        {note}
      </small>
      {children}
    </span>
  );
}

export function NoFixtures({ onAdd }: { onAdd?: () => void }) {
  return (
    <Empty icon={Cable} title="No fixtures yet">
      <p>Light your first panel in four short steps, or bring in a rig from another program.</p>
      <Button tone="primary" onClick={() => goTo('rig', 'setup')}>
        Set up a panel
      </Button>
      <Row>
        {onAdd && (
          <Button icon={Plus} onClick={onAdd}>
            Add a fixture
          </Button>
        )}
        <Button icon={Upload} onClick={() => goTo('rig', 'import')}>
          Import a file
        </Button>
      </Row>
    </Empty>
  );
}

type OutputSelectProps = Omit<ComponentProps<typeof Select<string | undefined>>, 'options'> & {
  outputs: readonly Output[];
  /** Offers no output, under this name. */
  none?: string;
};

/** It lists the other outputs only once it is reached, as a table may have one in each row. */
export function OutputSelect({ outputs, none, ...rest }: OutputSelectProps) {
  const [reached, setReached] = useState(outputs.length < 50);
  const options = outputs
    .filter(({ id }) => reached || id === rest.value)
    .map(({ id, name }) => ({ value: id, label: name }));
  return (
    <div onFocus={() => setReached(true)} onPointerDown={() => setReached(true)}>
      <Select options={none ? [{ value: undefined, label: none }, ...options] : options} {...rest} />
    </div>
  );
}
