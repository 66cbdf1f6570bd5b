import { Copy, Download, Plus, Trash2 } from 'lucide-react';
import { useState } from 'react';
import { API_PREFIX } from '../../../api/contract/operation.ts';
import { operationNamed } from '../../../api/contract/operations.ts';
import { saveFile } from '../../link/files.ts';
import { useList, useRead } from '../../link/reads.ts';
import { act, write } from '../../link/writes.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { FileButton, FileDrop } from '../../ui/file-drop.tsx';
import { Badge, Callout, Panel, Row } from '../../ui/layout.tsx';
import { notify } from '../../ui/notices.ts';
import { confirm } from '../../ui/questions.tsx';
import { counted } from '../../ui/words.ts';
import { Columns } from '../parts/layout.tsx';
import { Item, List } from '../parts/list.tsx';
import { NameDialog, type Naming } from '../parts/name-dialog.tsx';

/** Each of a show's shaders is auditioned. */
const IMPORT_MS = 300_000;
const SWITCHING = 'The lights play on until you fire a cue. Cruise Control stops, and undo starts afresh.';

function exportShow(name: string) {
  saveFile(
    `${API_PREFIX}${operationNamed('export_show')!.route}?${new URLSearchParams({ name })}`,
    `${name}.json`,
  );
}

async function deleteShow(name: string) {
  const text = 'Its cues, pages and palettes go for good. Export it first if you may want it back.';
  if (await confirm({ title: `Delete “${name}”?`, text, yes: 'Delete', danger: true }))
    await act('delete_show', { name });
}

export function ShowsPage() {
  const shows = useList('list_shows');
  const cueCount = useRead('list_cues', { limit: 1, compact: true }).data?.page.total;
  const [naming, setNaming] = useState<Naming>();
  const [warned, setWarned] = useState<{ name: string; warnings: string[] }>();
  const current = shows.data?.find(({ open }) => open)?.name;

  async function open(name: string) {
    if (await confirm({ title: `Open “${name}”?`, text: SWITCHING, yes: 'Open' }))
      setWarned(await act('open_show', { name }));
  }

  function askToImport([file]: File[]) {
    if (!file) return;
    async function run(name: string) {
      const imported = await write('import_show', { name }, { upload: file, timeoutMs: IMPORT_MS });
      setWarned(imported);
      notify({ tone: 'done', text: `Imported “${imported.name}” with ${counted(imported.cueCount, 'cue')}` });
    }
    setNaming({
      title: 'Import a show',
      yes: 'Import',
      suggested: file.name.replace(/\.json$/i, ''),
      hint: 'The open show stays open.',
      run,
    });
  }

  const tools = (
    <>
      <FileButton label="Import" onFiles={askToImport} />
      <Button
        icon={Plus}
        tone="primary"
        onClick={() =>
          setNaming({
            title: 'New show',
            yes: 'Create',
            hint: SWITCHING,
            run: (name) => write('new_show', { name }),
          })
        }
      >
        New show
      </Button>
    </>
  );
  const saveAs = {
    title: 'Save as',
    yes: 'Save',
    hint: 'You carry on in the copy, and the original stays as it is.',
    run: (name: string) => write('save_show_as', { name }),
  };
  return (
    <FileDrop label="Drop a show to import it" onFiles={askToImport}>
      <Columns>
        <Panel title="Shows" flush tools={tools}>
          <List
            label="Shows"
            items={shows.data}
            error={shows.error}
            keyOf={({ name }) => name}
            empty="Make a new show, or import one."
          >
            {({ name, open: isOpen }) => (
              <Item name={name} badge={isOpen && <Badge tone="live">In use</Badge>}>
                {!isOpen && (
                  <Button aria-label={`Open ${name}`} onClick={() => void open(name)}>
                    Open
                  </Button>
                )}
                <IconButton icon={Download} label={`Export ${name}`} onClick={() => exportShow(name)} />
                <IconButton
                  icon={Trash2}
                  label={`Delete ${name}`}
                  disabled={isOpen}
                  onClick={() => void deleteShow(name)}
                />
              </Item>
            )}
          </List>
        </Panel>
        <Panel title={current ?? 'No show is open'}>
          <p className="muted">
            {current && cueCount !== undefined && `${counted(cueCount, 'cue')}. `}A show is saved at every
            edit. The rig, the shaders and the schedule serve all shows.
          </p>
          <Row>
            <Button icon={Copy} disabled={!current} onClick={() => setNaming(saveAs)}>
              Save as…
            </Button>
          </Row>
          {!!warned?.warnings.length && (
            <Callout>{[`In “${warned.name}”:`, ...warned.warnings].join('\n')}</Callout>
          )}
        </Panel>
      </Columns>
      {naming && <NameDialog {...naming} onClose={() => setNaming(undefined)} />}
    </FileDrop>
  );
}
