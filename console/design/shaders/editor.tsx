import { Copy, Trash2 } from 'lucide-react';
import { lazy, Suspense, useMemo, useState } from 'react';
import type { FieldError } from '../../../engine/error-schema.ts';
import { useDraft } from '../../link/drafts.ts';
import { useRead } from '../../link/reads.ts';
import { write } from '../../link/writes.ts';
import { Button, IconButton, Segmented } from '../../ui/button.tsx';
import { DraftBar } from '../../ui/draft-bar.tsx';
import { Callout, Panel, Row, Stack } from '../../ui/layout.tsx';
import { LivePicture } from '../../ui/picture.tsx';
import { goTo } from '../../ui/route.ts';
import { useShortcuts } from '../../ui/shortcuts.ts';
import { counted } from '../../ui/words.ts';
import layout from '../editor.module.css';
import { deleteStored, forceIfAgreed, Missing } from '../stored.tsx';
import { useCheck } from './check.ts';
import { CreateDialog } from './create-dialog.tsx';
import { Result, ToWall } from './result.tsx';
import styles from './shaders.module.css';
import { DRAFT_PREFIX, nameOf, PATIENT, type ShaderText } from './text.ts';
import { Verdict } from './verdict.tsx';

const Code = lazy(() => import('./code.tsx'));

const PARTS = [
  { value: 'source', label: 'Fragment' },
  { value: 'vertex', label: 'Vertex' },
] as const;

export function ShaderEditor({ path }: { path: string }) {
  const read = useRead('get_shader', { path, includeSource: true }, { also: ['show.cues'] });
  const draft = useDraft(
    DRAFT_PREFIX + path,
    read,
    ({ source = '', vertex }): ShaderText => ({ source, vertex }),
    (text, options) =>
      forceIfAgreed('Put those values back to their defaults?', 'Reset and save', (force) =>
        write('update_shader', { path, ...text, force }, { ...PATIENT, ...options }),
      ),
  );
  const { value: text, edited } = draft;
  const gone = read.error?.code === 'NOT_FOUND';
  const check = useCheck(path, edited && !gone ? text : undefined);
  const stale = check?.text !== text;
  const [chosenPart, setPart] = useState<keyof ShaderText>('source');
  const part = text?.vertex === undefined ? 'source' : chosenPart;
  const [shownFault, setShownFault] = useState<FieldError>();
  const [copying, setCopying] = useState(false);
  const faults = useMemo(
    () => check?.error?.errors.filter((fault) => fault.path === part) ?? [],
    [check, part],
  );
  const save = () => void (draft.saving || gone || draft.save());
  useShortcuts({ 'mod+s': save });
  if (!text) return <Missing what="shader" error={read.error} />;
  const { builtIn = false, kind, description, usedByCues = [] } = read.data ?? {};
  const name = nameOf(path);

  async function remove() {
    const deleted = await deleteStored({
      name,
      loss: edited && 'Undo cannot bring back its unsaved changes.',
      run: (force, options) => write('delete_shader', { path, force }, options),
    });
    if (!deleted) return;
    draft.discard();
    goTo('design', 'shaders');
  }

  const tools = (
    <>
      {text.vertex !== undefined && (
        <Segmented label="Shader part" value={part} options={PARTS} onChange={setPart} />
      )}
      {builtIn ? (
        <Button icon={Copy} onClick={() => setCopying(true)}>
          Edit a copy
        </Button>
      ) : (
        <IconButton icon={Copy} label="Save a copy" onClick={() => setCopying(true)} />
      )}
      {!gone && (kind === 'source' || kind === 'effect') && (
        <ToWall {...{ path, kind }} save={draft.save} disabled={draft.saving} />
      )}
      {!builtIn && !gone && <IconButton icon={Trash2} label="Delete shader" onClick={() => void remove()} />}
    </>
  );
  // The verdict says the same, on its lines.
  const error = draft.error?.code === 'SHADER_REJECTED' && (stale || check?.error) ? undefined : draft.error;
  return (
    <div className={`${layout.sides} ${styles.sides}`}>
      <Panel title={name} tools={tools} flush>
        <div className={styles.code}>
          <Suspense>
            <Code
              key={part}
              text={text[part]!}
              readOnly={builtIn}
              faults={stale && edited ? undefined : faults}
              shown={shownFault?.path === part ? shownFault : undefined}
              onChange={(code) => draft.set({ ...text, [part]: code })}
              onSave={save}
            />
          </Suspense>
        </div>
        {!builtIn && (
          <div className={styles.footer}>
            <div role="status" aria-label="Check" className={styles.verdict}>
              {!edited && <p className="muted">Saved</p>}
              {edited && !gone && (
                <Verdict
                  {...{ check, stale }}
                  onShow={(fault) => {
                    setPart(fault.path as keyof ShaderText);
                    setShownFault({ ...fault });
                  }}
                />
              )}
            </div>
            <Stack>
              {gone ? (
                <>
                  <Callout>Someone deleted this shader. Your code is kept here, unsaved.</Callout>
                  <Row>
                    <Button tone="primary" onClick={() => setCopying(true)}>
                      Save it anew
                    </Button>
                    <Button onClick={draft.discard}>Discard</Button>
                  </Row>
                </>
              ) : (
                <DraftBar draft={{ ...draft, error }} what="shader" />
              )}
            </Stack>
          </div>
        )}
      </Panel>
      <div className={layout.aside}>
        <Panel title="Result" flush>
          <Result path={path} version={read.etag} unsaved={check?.picture} />
          <p className={styles.about}>
            {description} {usedByCues.length > 0 && `Used by ${counted(usedByCues.length, 'cue')}.`}
          </p>
        </Panel>
        <Panel title="On the wall" flush>
          <LivePicture />
        </Panel>
      </div>
      {copying && (
        <CreateDialog copyOf={{ path, text, onCopied: draft.discard }} onClose={() => setCopying(false)} />
      )}
    </div>
  );
}
