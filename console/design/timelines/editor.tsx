import { Settings2, Trash2 } from 'lucide-react';
import { useEffect, useEffectEvent, useState } from 'react';
import { useLive } from '../../link/connection.ts';
import { useDraft } from '../../link/drafts.ts';
import { useList, useRead } from '../../link/reads.ts';
import { write } from '../../link/writes.ts';
import { Autosave } from '../../ui/autosave.tsx';
import { Button, IconButton } from '../../ui/button.tsx';
import { Callout, Panel } from '../../ui/layout.tsx';
import { LivePicture } from '../../ui/picture.tsx';
import { goTo } from '../../ui/route.ts';
import { deleteStored, Missing } from '../stored.tsx';
import { Inspector } from './inspector.tsx';
import type { Score, Selection } from './score.ts';
import { Settings } from './settings.tsx';
import { Sheet } from './sheet.tsx';
import styles from './timelines.module.css';
import { Transport } from './transport.tsx';

/** Read again when the live look gets other shaders, and not for each move of a fader. */
function useDriven(id: string) {
  const read = useList(
    'list_track_parameters',
    { id, driven: true },
    { also: ['library', 'rig', 'show.cues'] },
  );
  const shaders = useLive(({ source, effects, layers }) =>
    [
      source?.path,
      ...[...effects, ...layers, ...layers.flatMap((layer) => layer.effects)].flatMap(({ id, path }) => [
        id,
        path,
      ]),
    ].join(),
  );
  const reread = useEffectEvent(() => void read.reread().catch(() => {}));
  useEffect(() => reread(), [shaders]);
  return read;
}

export function TimelineEditor({ id }: { id: string }) {
  const playing = useLive(({ timelines }) =>
    timelines.some((each) => each.id === id && each.state === 'playing'),
  );
  const read = useRead('get_timeline', { id }, { also: ['show.cues'] });
  const draft = useDraft(
    `timeline ${id}`,
    read,
    ({ seconds, tracks, cues }): Score => ({ seconds, tracks, cues }),
    // While it plays, only the user's own press of Save comes here.
    (score, options) => write('update_timeline', { id, ...score, allowLive: playing }, options),
  );
  const driven = useDriven(id);
  const [selection, setSelection] = useState<Selection>();
  const [dragging, setDragging] = useState(false);
  const [settingUp, setSettingUp] = useState(false);
  const score = draft.value;
  if (!read.data || !score) return <Missing what="timeline" error={read.error} />;
  const timeline = read.data;
  const parameters = driven.data ?? [];
  const idle =
    driven.etag === read.etag
      ? timeline.tracks
          .map(({ address }) => address)
          .filter((address) => !parameters.some((each) => each.address === address))
      : [];

  function onChange(next: Score, selected: Selection | undefined) {
    draft.set(next);
    setSelection(selected);
  }

  async function remove() {
    const gone = await deleteStored({
      name: timeline.name,
      run: (force, options) => write('delete_timeline', { id, force, allowLive: force }, options),
    });
    if (!gone) return;
    draft.discard();
    goTo('design', 'timelines');
  }

  const tools = (
    <>
      <Button icon={Settings2} onClick={() => setSettingUp(true)}>
        Settings
      </Button>
      <IconButton icon={Trash2} label="Delete timeline" onClick={() => void remove()} />
    </>
  );
  return (
    <div className={styles.editor}>
      <Panel title={timeline.name} tools={tools} flush className={styles.main}>
        <Sheet
          {...{ score, parameters, idle, selection, onChange }}
          timing={timeline}
          onSelect={setSelection}
          onDragging={setDragging}
          transport={<Transport timing={timeline} beforePlay={async () => draft.saving || draft.save()} />}
        />
        <div className={styles.pending}>
          {playing && draft.edited && (
            <Callout tone="plain">
              It is playing, so your changes wait until it pauses or stops, or you save them.
            </Callout>
          )}
          <Autosave draft={draft} what="timeline" wait={dragging} byHand={playing} />
        </div>
      </Panel>
      <Inspector {...{ score, parameters, selection, onChange }} />
      <LivePicture className={styles.picture} />
      {settingUp && (
        <Settings {...{ timeline, score }} onChange={draft.set} onClose={() => setSettingUp(false)} />
      )}
    </div>
  );
}
