import { Clapperboard, Download, Plus, Trash2 } from 'lucide-react';
import { useState } from 'react';
import { API_PREFIX } from '../../../api/contract/operation.ts';
import { operationNamed } from '../../../api/contract/operations.ts';
import type { Job } from '../../../engine/jobs/schema.ts';
import { saveFile } from '../../link/files.ts';
import { useList } from '../../link/reads.ts';
import { act } from '../../link/writes.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { Empty, Panel } from '../../ui/layout.tsx';
import { confirm } from '../../ui/questions.tsx';
import { percent } from '../../ui/slider.tsx';
import { StateBadge } from '../../ui/state-badge.tsx';
import { counted, dotted } from '../../ui/words.ts';
import { Columns } from '../parts/layout.tsx';
import { Item, List } from '../parts/list.tsx';
import { momentOf, sizeOf } from '../parts/words.ts';
import { Macros } from './macros.tsx';
import { RenderDialog } from './render-dialog.tsx';

export function JobsPage() {
  const jobs = useList('list_jobs', {}, { everyMs: 1000 });
  const [rendering, setRendering] = useState(false);
  // If this fails, so does the next poll, which says why.
  const refresh = () => jobs.reread().catch(() => undefined);
  const empty = (
    <Empty icon={Clapperboard} title="No jobs yet">
      <p>
        Render a cue, a page or a shader to a picture, a video or an FSEQ sequence. The lights play on
        meanwhile.
      </p>
    </Empty>
  );
  return (
    <Columns>
      <Panel
        title="Jobs"
        flush
        tools={
          <Button icon={Plus} tone="primary" onClick={() => setRendering(true)}>
            New render
          </Button>
        }
      >
        <List label="Jobs" items={jobs.data} error={jobs.error} keyOf={({ id }) => id} empty={empty}>
          {(job) => <JobItem job={job} onChanged={refresh} />}
        </List>
      </Panel>
      <Macros onStarted={refresh} />
      {rendering && <RenderDialog onStarted={refresh} onClose={() => setRendering(false)} />}
    </Columns>
  );
}

function JobItem({ job, onChanged }: { job: Job; onChanged: () => unknown }) {
  const { id, name, state, progress, by, created, format, result, error } = job;
  const unfinished = state === 'queued' || state === 'running';

  async function download() {
    const file = await act('get_job_file', { id });
    if (file) saveFile(API_PREFIX + operationNamed('get_job_file')!.download!.replace(':id', id), file.name);
  }

  async function remove() {
    const question = {
      title: `Delete “${name}”?`,
      text: 'Its file goes for good.',
      yes: 'Delete',
      danger: true,
    };
    if (!result || (await confirm(question))) await act('delete_job', { id }).then(onChanged);
  }

  const summary = dotted(
    format?.toUpperCase() ?? 'Macro',
    state === 'running' && percent(progress),
    result?.width && `${result.width} × ${result.height}`,
    result &&
      format !== 'png' &&
      `${counted(result.frames, 'frame')} at ${Number(result.fps.toFixed(2))} fps`,
    result && sizeOf(result.bytes),
    `${momentOf(created)} by ${by}`,
  );
  const ranges = (result?.channelRanges ?? []).map(({ name, universe, firstChannel, channels }) =>
    dotted(
      name,
      `channels ${firstChannel} to ${firstChannel + channels - 1}`,
      universe !== undefined && `from universe ${universe}`,
    ),
  );
  return (
    <Item
      name={name}
      badge={<StateBadge state={state} />}
      details={[
        summary,
        state === 'running' && <progress aria-label={`Progress of ${name}`} value={progress} />,
        ...ranges,
      ]}
      troubles={[error?.detail, ...(result?.warnings ?? [])]}
    >
      {result && <IconButton icon={Download} label={`Download ${name}`} onClick={() => void download()} />}
      {unfinished ? (
        <Button aria-label={`Cancel ${name}`} onClick={() => void act('cancel_job', { id }).then(onChanged)}>
          Cancel
        </Button>
      ) : (
        <IconButton icon={Trash2} label={`Delete ${name}`} onClick={() => void remove()} />
      )}
    </Item>
  );
}
