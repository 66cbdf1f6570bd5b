import { useState, type SubmitEvent } from 'react';
import { client, liveNow } from '../../link/connection.ts';
import { useList, useRead } from '../../link/reads.ts';
import { Button } from '../../ui/button.tsx';
import { Problem } from '../../ui/layout.tsx';
import { offer, reportProblem } from '../../ui/notices.ts';
import { goTo } from '../../ui/route.ts';
import { setTest, useFixtures } from '../calls.ts';
import { usePresets } from '../outputs/controller-fields.tsx';
import { WiringPicker } from '../wiring-picker.tsx';
import { CheckStep } from './check-step.tsx';
import { lightUp, setOrder, type Choices, type Made, type RigNow } from './plan.ts';
import styles from './setup.module.css';
import { ControllerStep, SizeStep } from './steps.tsx';

const STEPS = [
  { name: 'Size', title: 'How big is your panel?', next: 'Next' },
  { name: 'Wiring', title: 'How is it wired?', next: 'Next' },
  { name: 'Controller', title: 'What drives it?', next: 'Light it up' },
  { name: 'Test', title: 'Look at the panel', next: 'Finish' },
] as const;

const FIRST_CHOICES: Omit<Choices, 'replace'> = {
  columns: 16,
  rows: 16,
  wiring: 'serpentine',
  start: 'top-left',
  order: 'RGB',
  preset: undefined,
  address: '',
  universe: undefined,
};

/** Only a lone wall that goes nowhere but to this machine, as the demo's does, is replaced by default. */
const isDemo = ({ fixtures, outputs }: RigNow) =>
  fixtures.length === 1 && outputs.length === 1 && outputs[0]!.host === '127.0.0.1' && !outputs[0]!.port;

export function SetupPage() {
  const canvas = useRead('get_canvas').data;
  const { data: fixtures, error } = useFixtures();
  const outputs = useList('list_dmx_outputs').data;
  return canvas && fixtures && outputs ? (
    <Setup rig={{ canvas, fixtures, outputs }} />
  ) : (
    <Problem error={error} />
  );
}

function Setup({ rig }: { rig: RigNow }) {
  const presets = usePresets();
  const [chosen, setChoices] = useState<Partial<Choices>>({});
  const choices = { ...FIRST_CHOICES, replace: isDemo(rig), ...chosen };
  const [at, setAt] = useState(0);
  const [made, setMade] = useState<Made>();
  const [attempt, setAttempt] = useState<{ running?: true; error?: unknown }>({});
  const choose = (changes: Partial<Choices>) => setChoices((last) => ({ ...last, ...changes }));
  const preset = presets.find(({ id }) => id === choices.preset);
  const { name, title, next } = STEPS[at]!;

  function show(index: number) {
    setAttempt({});
    setAt(index);
  }

  async function light() {
    setAttempt({ running: true });
    try {
      const lit = await lightUp(choices, preset!, rig, made);
      setMade(lit);
      // What is added from now on is not what the user chose to replace.
      choose({ replace: false });
      await setTest({ pattern: 'color-order', fixture: lit.fixture }).catch(reportProblem);
      show(at + 1);
    } catch (error) {
      setAttempt({ error });
    }
  }

  async function finish({ fixture }: Made) {
    const { test } = (await client.call('get_test_pattern')).data;
    if (test?.fixture === fixture) await setTest({ pattern: 'off' });
    goTo('rig', 'layout', fixture);
    if (!liveNow().source && (await offer('The panel is dark until something plays.', 'Pick a look')))
      goTo('design');
  }

  function advance(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    if (event.currentTarget.querySelector('[aria-invalid=true]')) return;
    if (name === 'Controller') void light();
    else if (name === 'Test') finish(made!).catch(reportProblem);
    else show(at + 1);
  }

  return (
    <form aria-label="Set up a panel" className={styles.card} onSubmit={advance}>
      <nav aria-label="Steps">
        {STEPS.map((each, index) => (
          <button
            key={each.name}
            type="button"
            aria-current={index === at ? 'step' : undefined}
            disabled={each.name === 'Test' && index !== at}
            onClick={() => show(index)}
          >
            {each.name}
          </button>
        ))}
      </nav>
      <h2 aria-live="polite">{title}</h2>
      {name === 'Size' && (
        <SizeStep
          choices={choices}
          choose={choose}
          others={rig.fixtures.filter(({ id }) => id !== made?.fixture).length}
        />
      )}
      {name === 'Wiring' && <WiringPicker value={choices} onChange={choose} />}
      {name === 'Controller' && <ControllerStep choices={choices} choose={choose} />}
      {name === 'Test' && made && (
        <CheckStep
          choices={choices}
          made={made}
          onOrder={async (order) => {
            setMade(await setOrder(made, order));
            choose({ order });
          }}
        />
      )}
      <Problem error={attempt.error} />
      <footer>
        {at > 0 && <Button onClick={() => show(at - 1)}>Back</Button>}
        <Button
          type="submit"
          tone="primary"
          disabled={name === 'Controller' && (!preset || !choices.address.trim() || attempt.running)}
        >
          {next}
        </Button>
      </footer>
    </form>
  );
}
