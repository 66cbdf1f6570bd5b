import { KeyboardMusic, LayoutGrid, Pencil, SearchX } from 'lucide-react';
import { useState } from 'react';
import { useLive } from '../link/connection.ts';
import { useList } from '../link/reads.ts';
import { IconButton } from '../ui/button.tsx';
import { SearchBox } from '../ui/fields.tsx';
import { Empty, Panel, Problem } from '../ui/layout.tsx';
import { hrefOf } from '../ui/route.ts';
import { useShortcuts } from '../ui/shortcuts.ts';
import { VirtualGrid } from '../ui/virtual-grid.tsx';
import { ControlsDialog } from './controls-dialog.tsx';
import { CueDialog } from './cue-dialog.tsx';
import { CueTile, fire } from './cue-tile.tsx';
import styles from './cues.module.css';
import { PageTabs } from './page-tabs.tsx';
import { RecordCue } from './record-cue.tsx';

export function CueGrid({ className }: { className?: string }) {
  const page = useLive((live) => live.page?.id);
  const liveNumber = useLive(({ cue }) => cue?.number);
  const [search, setSearch] = useState('');
  const [editing, setEditing] = useState(false);
  const [learning, setLearning] = useState(false);
  const [edited, setEdited] = useState<number>();
  const {
    data: cues,
    error,
    stale,
  } = useList(
    'list_cues',
    { page, search: search || undefined, compact: true },
    { also: ['show.pages', 'library'], keepLast: true },
  );
  // Straight after a turn of the page, a digit must not fire a cue of the last one.
  const fireAt = (index: number) => () => !stale && cues?.[index] && fire(cues[index]);
  useShortcuts(Object.fromEntries([...'1234567890'].map((digit, index) => [digit, fireAt(index)])));

  return (
    <Panel
      title="Cues"
      flush
      className={className}
      tools={
        <>
          <div className={styles.search}>
            <SearchBox label="Find a cue" value={search} onChange={setSearch} />
          </div>
          <IconButton
            icon={Pencil}
            label="Edit cues and pages"
            pressed={editing}
            onClick={() => setEditing(!editing)}
          />
          <IconButton icon={KeyboardMusic} label="MIDI and OSC" onClick={() => setLearning(true)} />
          <RecordCue />
        </>
      }
    >
      <PageTabs editing={editing} />
      <Problem error={error} />
      {cues?.length === 0 && search && (
        <Empty icon={SearchX} title="No cue matches">
          Try a name, number, source or palette.
        </Empty>
      )}
      {cues?.length === 0 && !search && (
        <Empty icon={LayoutGrid} title={page ? 'No cues on this page' : 'No cues yet'}>
          <p>
            Build a look in <a href={hrefOf('design')}>Design</a>, and press Record cue.
            {page && ' To bring one from another page, edit it.'}
          </p>
        </Empty>
      )}
      {!!cues?.length && (
        <VirtualGrid
          items={cues}
          keyOf={({ number }) => number}
          minTileWidth={150}
          captionHeight={30}
          reveal={cues.findIndex(({ number }) => number === liveNumber)}
        >
          {(cue) => <CueTile cue={cue} editing={editing} onEdit={setEdited} />}
        </VirtualGrid>
      )}
      {edited !== undefined && <CueDialog number={edited} onClose={() => setEdited(undefined)} />}
      {learning && <ControlsDialog onClose={() => setLearning(false)} />}
    </Panel>
  );
}
