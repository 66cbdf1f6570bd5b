import { ChevronLeft, ChevronRight, Network } from 'lucide-react';
import { useMemo, useState } from 'react';
import type { FixtureSummary } from '../../../api/contract/rig-fixtures.ts';
import type { Output } from '../../../engine/rig/output-schema.ts';
import { patchSchema } from '../../../engine/rig/schema.ts';
import { useList, useRead } from '../../link/reads.ts';
import { IconButton } from '../../ui/button.tsx';
import { NumberField } from '../../ui/fields.tsx';
import { Empty, Panel, Problem } from '../../ui/layout.tsx';
import { limitsOf } from '../../ui/numbers.ts';
import { hrefOf } from '../../ui/route.ts';
import { useFixtures } from '../calls.ts';
import { OutputSelect } from '../parts.tsx';
import shared from '../rig.module.css';
import { ChannelGrid } from './channel-grid.tsx';
import styles from './monitor.module.css';
import { TestPanel } from './test-panel.tsx';

const PAGE_CHANNELS = 512;
const EVERY_MS = 100;

/** The universes that are patched, ascending, or for DDP the first channels of such pages of its frame. */
function pagesOf(fixtures: FixtureSummary[], output: Output): number[] {
  const pages = new Set<number>();
  for (const { patch, lastChannel } of fixtures) {
    if (patch?.output !== output.id || !lastChannel) continue;
    const [first, last] = [patch, lastChannel].map(
      ({ universe, address }) => universe ?? Math.floor((address - 1) / PAGE_CHANNELS),
    );
    for (let page = first!; page <= last!; page++)
      pages.add(patch.universe === undefined ? page * PAGE_CHANNELS + 1 : page);
  }
  return [...pages].sort((a, b) => a - b);
}

function Channels({ output, page }: { output: Output; page: number }) {
  const place = output.protocol === 'ddp' ? { from: page } : { universe: page };
  const { data, error } = useRead(
    'read_universe',
    { output: output.id, ...place },
    { everyMs: EVERY_MS, keepLast: true },
  );
  if (error || !data) return <Problem error={error} />;
  return <ChannelGrid values={data.values} channels={data.channels!} limitedBy={data.limitedBy} />;
}

interface MonitorProps {
  output: Output;
  outputs: Output[];
  fixtures: FixtureSummary[];
  onOutput: (id: string | undefined) => void;
}

function Monitor({ output, outputs, fixtures, onOutput }: MonitorProps) {
  const pages = useMemo(() => pagesOf(fixtures, output), [fixtures, output]);
  const [chosen, setChosen] = useState<{ output: string; page: number }>();
  const page = chosen?.output === output.id ? chosen.page : pages[0];
  const setPage = (next: number) => setChosen({ output: output.id, page: next });
  const isDdp = output.protocol === 'ddp';
  const turn = (label: string, icon: typeof ChevronLeft, to: number | undefined) => (
    <IconButton
      icon={icon}
      label={`${label} ${isDdp ? 'channels' : 'universe'}`}
      disabled={to === undefined}
      onClick={() => setPage(to!)}
    />
  );
  return (
    <Panel title="Channels" className={styles.monitor}>
      <div className={styles.picker}>
        <OutputSelect label="Output" outputs={outputs} value={output.id} onChange={onOutput} />
        {turn(
          'Previous',
          ChevronLeft,
          pages.findLast((each) => each < page!),
        )}
        <NumberField
          label={isDdp ? 'From' : 'Universe'}
          value={page}
          {...limitsOf(patchSchema.shape[isDdp ? 'address' : 'universe'].unwrap())}
          onCommit={setPage}
        />
        {turn(
          'Next',
          ChevronRight,
          pages.find((each) => each > page!),
        )}
      </div>
      {page === undefined ? (
        <p className="muted">
          Nothing is patched to this output. <a href={hrefOf('rig', 'patch')}>Open the patch</a>
        </p>
      ) : (
        <Channels output={output} page={page} />
      )}
    </Panel>
  );
}

export function MonitorPage() {
  const { data: outputs, error } = useList('list_dmx_outputs');
  const fixtures = useFixtures().data;
  const [chosen, setChosen] = useState<string>();
  if (!outputs || !fixtures) return <Problem error={error} />;
  const id = chosen ?? fixtures.find(({ patch }) => patch)?.patch!.output;
  const output = outputs.find((each) => each.id === id) ?? outputs[0];
  if (!output) {
    return (
      <Empty icon={Network} title="Nothing is being sent">
        <p>
          <a href={hrefOf('rig', 'setup')}>Set up a panel</a> or{' '}
          <a href={hrefOf('rig', 'outputs')}>add an output</a>, and its channels show here.
        </p>
      </Empty>
    );
  }
  return (
    <div className={shared.split}>
      <Monitor {...{ output, outputs, fixtures }} onOutput={setChosen} />
      <TestPanel output={output} />
    </div>
  );
}
