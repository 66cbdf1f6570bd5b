import { Copy, Play, Trash2 } from 'lucide-react';
import { nameSchema } from '../../../engine/show/text-schema.ts';
import { useLive } from '../../link/connection.ts';
import { useDraft } from '../../link/drafts.ts';
import { useRead } from '../../link/reads.ts';
import { act, write } from '../../link/writes.ts';
import { Autosave } from '../../ui/autosave.tsx';
import { Button, IconButton } from '../../ui/button.tsx';
import { TextField } from '../../ui/fields.tsx';
import { Panel } from '../../ui/layout.tsx';
import { LivePicture } from '../../ui/picture.tsx';
import { goTo } from '../../ui/route.ts';
import { counted } from '../../ui/words.ts';
import layout from '../editor.module.css';
import { deleteStored, Missing } from '../stored.tsx';
import { Colors } from './colors.tsx';
import { Harmonies } from './harmonies.tsx';
import styles from './palettes.module.css';
import { Swatch } from './swatch.tsx';

export function PaletteEditor({ id }: { id: string }) {
  const read = useRead('get_palette', { id }, { also: ['show.cues'] });
  const draft = useDraft(
    `palette ${id}`,
    read,
    ({ colors }) => colors,
    (colors, options) => write('update_palette', { id, colors }, options),
  );
  const isLive = useLive(({ palette }) => palette.id === id);
  const colors = draft.value;
  if (!read.data || !colors) return <Missing what="palette" error={read.error} />;
  const { name, builtIn, usedByCues } = read.data;

  async function duplicate() {
    const made = await act('create_palette', {
      name: `${name} copy`.slice(0, nameSchema.maxLength!),
      colors,
    });
    if (made) goTo('design', 'palettes', made.id);
  }

  async function remove() {
    const gone = await deleteStored({
      name,
      run: (force, options) => write('delete_palette', { id, force }, options),
    });
    if (!gone) return;
    draft.discard();
    goTo('design', 'palettes');
  }

  const tools = (
    <>
      <Button icon={Copy} onClick={() => void duplicate()}>
        Duplicate
      </Button>
      <Button
        tone="primary"
        icon={Play}
        disabled={isLive}
        onClick={() => void act('activate_palette', { id })}
      >
        {isLive ? 'On the wall' : 'Put on the wall'}
      </Button>
      {!builtIn && <IconButton icon={Trash2} label="Delete palette" onClick={() => void remove()} />}
    </>
  );
  return (
    <div className={layout.sides}>
      <Panel title={name} tools={tools}>
        <div className={layout.gaps}>
          <Autosave draft={draft} what="palette" />
          <Swatch colors={colors} className={styles.banner} />
          {builtIn ? (
            <p className="muted">A built-in palette stays as it is. Duplicate it to change its colours.</p>
          ) : (
            <>
              <TextField
                label="Name"
                value={name}
                onCommit={(name) => write('update_palette', { id, name })}
              />
              <Colors colors={colors} onChange={draft.set} />
            </>
          )}
          {usedByCues.length > 0 && <p className="muted">Used by {counted(usedByCues.length, 'cue')}.</p>}
        </div>
      </Panel>
      <div className={layout.aside}>
        <Panel title="On the wall" flush>
          <LivePicture />
        </Panel>
        {!builtIn && <Harmonies colors={colors} onChoose={draft.set} />}
      </div>
    </div>
  );
}
