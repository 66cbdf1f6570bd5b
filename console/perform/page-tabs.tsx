import { ArrowLeft, ArrowRight, Plus, Trash2 } from 'lucide-react';
import { useState } from 'react';
import { useLive } from '../link/connection.ts';
import { useList } from '../link/reads.ts';
import { act, write } from '../link/writes.ts';
import { Button, IconButton } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { TextField, TextInput } from '../ui/fields.tsx';
import { useShortcuts } from '../ui/shortcuts.ts';
import styles from './cues.module.css';

/** The page belongs to the show: Go and Cruise Control walk through the one that is chosen here. */
export function PageTabs({ editing }: { editing: boolean }) {
  const pages = useList('list_cue_pages').data ?? [];
  const currentId = useLive(({ page }) => page?.id ?? null);
  const [newName, setNewName] = useState<string>();
  const tabs = [{ id: null, name: 'All cues' }, ...pages];
  const at = tabs.findIndex(({ id }) => id === currentId);
  const current = pages[at - 1];
  const turnTo = (index: number) => tabs[index] && void act('go_page', { id: tabs[index].id });
  useShortcuts({ arrowleft: () => turnTo(at - 1), arrowright: () => turnTo(at + 1) });

  async function create(name: string) {
    const { id } = await write('create_cue_page', { name });
    await act('go_page', { id });
  }

  return (
    <>
      <div role="group" aria-label="Pages" className={styles.pages}>
        {tabs.map(({ id, name }, index) => (
          <Button key={id} tone="quiet" pressed={index === at} onClick={() => turnTo(index)}>
            <span className="ellipsis">{name}</span>
          </Button>
        ))}
        <IconButton icon={Plus} label="New page" onClick={() => setNewName('')} />
      </div>
      {editing && current && (
        <div className={styles.pages}>
          <TextField
            key={current.id}
            bare
            label="Page name"
            value={current.name}
            onCommit={(name) => write('update_cue_page', { id: current.id, name })}
          />
          <IconButton
            icon={ArrowLeft}
            label="Move page left"
            disabled={at === 1}
            onClick={() => void act('update_cue_page', { id: current.id, position: at - 1 })}
          />
          <IconButton
            icon={ArrowRight}
            label="Move page right"
            disabled={at === pages.length}
            onClick={() => void act('update_cue_page', { id: current.id, position: at + 1 })}
          />
          <IconButton
            icon={Trash2}
            label="Delete page"
            onClick={() => void act('delete_cue_page', { id: current.id })}
          />
        </div>
      )}
      {newName !== undefined && (
        <Dialog
          title="New page"
          onClose={() => setNewName(undefined)}
          submit={{ label: 'Create', run: () => create(newName) }}
        >
          <TextInput label="Name" required value={newName} onChange={setNewName} />
        </Dialog>
      )}
    </>
  );
}
