import { FileUp } from 'lucide-react';
import { useState } from 'react';
import type { OutputOf } from '../../../api/client/client.ts';
import { MAX_IMPORT_SECONDS } from '../../../engine/formats/import/schema.ts';
import { useList } from '../../link/reads.ts';
import { write } from '../../link/writes.ts';
import { Button } from '../../ui/button.tsx';
import { Switch } from '../../ui/fields.tsx';
import { FileButton, FileDrop } from '../../ui/file-drop.tsx';
import { Callout, Empty, Panel, Problem, Row } from '../../ui/layout.tsx';
import { notify } from '../../ui/notices.ts';
import { goTo } from '../../ui/route.ts';
import { counted } from '../../ui/words.ts';
import { useDryRun } from '../calls.ts';
import { OutputSelect } from '../parts.tsx';
import shared from '../rig.module.css';
import styles from './import.module.css';
import { Report } from './report.tsx';

type Imported = OutputOf<'import_file'>;

function additions({ fixtures, outputs, fixtureTypes }: Imported): string {
  const counts = {
    fixture: fixtures.length,
    output: outputs.filter(({ created }) => created).length,
    'fixture type': fixtureTypes.length,
  };
  const some = Object.entries(counts).filter(([, count]) => count > 0);
  return new Intl.ListFormat('en-GB').format(some.map(([noun, count]) => counted(count, noun)));
}

interface TrialProps {
  file: File;
  /** Tells this drop from every other. */
  number: number;
  waiting: number;
  onDone: (imported?: Imported) => void;
}

function Trial({ file, number, waiting, onDone }: TrialProps) {
  const outputs = useList('list_dmx_outputs').data ?? [];
  const [output, setOutput] = useState<string>();
  const [useHosts, setUseHosts] = useState(false);
  const [attempt, setAttempt] = useState<{ running?: true; error?: unknown }>({});
  const input = { name: file.name, output, useHosts };
  const options = { upload: file, timeoutMs: (MAX_IMPORT_SECONDS + 10) * 1000 };
  const trial = useDryRun('import_file', input, { ...options, key: number, enabled: !attempt.running });
  const result = trial.isError ? undefined : trial.data?.data;
  const adds = result && additions(result);
  const hosts = result?.outputs.flatMap(({ created, hostInFile }) => (created && hostInFile) || []) ?? [];

  async function confirm() {
    setAttempt({ running: true });
    try {
      // With the tag, what is imported is what was shown.
      const imported = await write('import_file', input, { ...options, ifMatch: trial.data!.etag });
      notify({ tone: 'done', text: `Imported ${additions(imported)}.` });
      onDone(imported);
    } catch (error) {
      setAttempt({ error });
    }
  }

  return (
    <Panel title={file.name} className={styles.trial}>
      {trial.isPending && <Callout tone="plain">Reading the file…</Callout>}
      <Problem error={trial.error} />
      {result && (
        <p role="status" className={styles.summary}>
          {adds ? `This would add ${adds}.` : 'This would add nothing.'}{' '}
          <span className="muted">Nothing has changed yet.</span>
        </p>
      )}
      {outputs.length > 0 && (output ?? !!result?.fixtures.length) && (
        <OutputSelect
          label="Patch to"
          none="What the file says"
          outputs={outputs}
          value={output}
          onChange={setOutput}
        />
      )}
      {hosts.length > 0 && (
        <Switch
          label="Start sending to the addresses in the file"
          checked={useHosts}
          onChange={setUseHosts}
        />
      )}
      <Problem error={attempt.error} />
      <Row>
        <Button
          tone="primary"
          disabled={!adds || trial.isFetching || attempt.running}
          onClick={() => void confirm()}
        >
          Import
        </Button>
        <Button disabled={attempt.running} onClick={() => onDone()}>
          {waiting > 0 ? 'Skip' : 'Cancel'}
        </Button>
        {waiting > 0 && <span className="muted">{counted(waiting, 'more file')} to go</span>}
      </Row>
      {result && <Report result={result} />}
    </Panel>
  );
}

let drops = 0;

export function ImportPage() {
  const [[first, ...rest], setQueue] = useState<{ file: File; number: number }[]>([]);
  const take = (files: File[]) => setQueue(files.map((file) => ({ file, number: ++drops })));

  function next(imported?: Imported) {
    setQueue(rest);
    if (rest.length === 0 && imported?.fixtures.length) goTo('rig', 'layout');
  }

  return (
    <FileDrop label="Drop to see what it would add" className={shared.fill} onFiles={take}>
      {first ? (
        <Trial key={first.number} {...first} waiting={rest.length} onDone={next} />
      ) : (
        <div className={styles.target}>
          <Empty icon={FileUp} title="Drop a file here">
            <p>You see what it would add before anything changes.</p>
            <FileButton label="Choose files" multiple onFiles={take} />
            <p>Rigs: MVR, xLights, QLC+, WLED and Pixelblaze maps, CSV.</p>
            <p>Fixture types: GDTF, Open Fixture Library, QLC+, or a zip of them. Import these first.</p>
          </Empty>
        </div>
      )}
    </FileDrop>
  );
}
