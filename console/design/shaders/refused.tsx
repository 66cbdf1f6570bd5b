import { FileWarning } from 'lucide-react';
import { useState } from 'react';
import { useRead } from '../../link/reads.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { SearchBox } from '../../ui/fields.tsx';
import { Row } from '../../ui/layout.tsx';
import { hrefOf } from '../../ui/route.ts';
import { counted } from '../../ui/words.ts';
import styles from './shaders.module.css';

/** A refusal changes no state, so nothing announces it. */
const POLLED = { everyMs: 2000, keepLast: true };

/** Shows while the library folder holds files that the engine will not play. */
export function RefusedFiles() {
  const total = useRead('list_refused_shaders', { limit: 1 }, POLLED).data?.page.total;
  const [open, setOpen] = useState(false);
  return (
    <>
      {!!total && (
        <Button
          tone="quiet"
          icon={FileWarning}
          className={styles.warning}
          aria-label={counted(total, 'refused file')}
          title="Refused files"
          onClick={() => setOpen(true)}
        >
          {total}
        </Button>
      )}
      {open && <RefusedDialog onClose={() => setOpen(false)} />}
    </>
  );
}

function RefusedDialog({ onClose }: { onClose: () => void }) {
  const [search, setSearch] = useState('');
  const { items = [], page } = useRead('list_refused_shaders', { search }, POLLED).data ?? {};
  const more = (page?.total ?? 0) - items.length;
  return (
    <Dialog wide title="Refused files" onClose={onClose}>
      <p className="muted">
        These files in the library folder do not play. Each is tried again when it changes.
      </p>
      {(more > 0 || search) && (
        <Row>
          <SearchBox label="Search" value={search} onChange={setSearch} />
        </Row>
      )}
      {items.map(({ file, reason, lastGoodVersion }) => (
        <div key={file} className={styles.refused}>
          <h3>{file}</h3>
          <pre>{reason}</pre>
          {lastGoodVersion && (
            <a href={hrefOf('design', 'shaders', lastGoodVersion)} onClick={onClose}>
              Its last good version still plays
            </a>
          )}
        </div>
      ))}
      {more > 0 && <p className="muted">Search to find {more} more.</p>}
    </Dialog>
  );
}
