import { useState } from 'react';
import { useLive } from '../../link/connection.ts';
import { Button, Segmented } from '../../ui/button.tsx';
import { Callout, Row } from '../../ui/layout.tsx';
import { reportProblem } from '../../ui/notices.ts';
import { StateBadge } from '../../ui/state-badge.tsx';
import { setTest, useOutputHealth, useTest } from '../calls.ts';
import shared from '../rig.module.css';
import type { Choices, Made } from './plan.ts';
import styles from './setup.module.css';

const COLORS = new Map([
  ['R', 'red'],
  ['G', 'green'],
  ['B', 'blue'],
  ['W', 'white'],
]);
const ORDERS = ['RGB', 'GRB', 'BRG', 'RBG', 'GBR', 'BGR'];

/** The test sends red, green, blue and white in `order`, and the LEDs showed them as `seen`. */
const corrected = (order: string, seen: string) =>
  [...order].map((sent) => seen['RGBW'.indexOf(sent)]).join('');

function Dots({ colors }: { colors: string }) {
  return (
    <span aria-hidden className={styles.dots}>
      {[...colors].flatMap((letter, group) =>
        Array.from({ length: group + 1 }, (_, at) => <i key={`${group} ${at}`} data-color={letter} />),
      )}
    </span>
  );
}

const inWords = (colors: string) => [...colors].map((letter) => COLORS.get(letter)).join(', ');

function ColorCheck({ choices, onOrder }: Pick<CheckProps, 'choices' | 'onOrder'>) {
  const { order, columns, rows } = choices;
  const [whiteAt, setWhiteAt] = useState(3);
  const [answer, setAnswer] = useState<'waiting' | 'right' | 'corrected'>();
  const hasWhite = order.includes('W');
  const withWhite = (colors: string) =>
    hasWhite ? `${colors.slice(0, whiteAt)}W${colors.slice(whiteAt)}` : colors;

  async function take(seen: string) {
    const next = corrected(order, seen);
    if (next === order) return setAnswer('right');
    setAnswer('waiting');
    await onOrder(next);
    setWhiteAt(3);
    setAnswer('corrected');
  }

  if (answer === 'right' || answer === 'corrected') {
    const due = hasWhite ? 'RGBW' : 'RGB';
    return (
      <>
        <Callout tone="live">
          {answer === 'right'
            ? `The colour order ${order} is right.`
            : `The colour order is now ${order}. You should see ${inWords(due)}.`}
        </Callout>
        <Row>
          <Dots colors={due} />
          <Button onClick={() => setAnswer(undefined)}>I see something else</Button>
        </Row>
      </>
    );
  }
  return (
    <>
      <p>
        {columns * rows < 6
          ? 'In which order do the colours come?'
          : 'Which of these do the first LEDs show?'}
      </p>
      {hasWhite && (
        <Segmented
          label="Where white shows"
          value={whiteAt}
          options={['White 1st', '2nd', '3rd', '4th'].map((label, value) => ({ value, label }))}
          onChange={setWhiteAt}
        />
      )}
      <div role="group" aria-label="What the LEDs show" className={`${shared.tiles} ${styles.orders}`}>
        {ORDERS.map(withWhite).map((seen) => (
          <Button
            key={seen}
            disabled={answer === 'waiting'}
            onClick={() =>
              void take(seen).catch((error) => {
                setAnswer(undefined);
                reportProblem(error);
              })
            }
          >
            <Dots colors={seen} />
            {inWords(seen)}
          </Button>
        ))}
      </div>
    </>
  );
}

interface CheckProps {
  choices: Choices;
  made: Made;
  onOrder: (order: string) => Promise<void>;
}

export function CheckStep({ choices, made, onOrder }: CheckProps) {
  const running = useTest();
  const blackout = useLive(({ globals }) => globals.blackout);
  const health = useOutputHealth().data?.find(({ id }) => id === made.output);
  const pattern = running?.test?.fixture === made.fixture ? running.test.pattern : undefined;
  const pixelsPerSecond = Math.min(200, Math.max(4, choices.columns / 3));
  return (
    <>
      <Row>
        <StateBadge state={health?.state} />
        <span className="muted">If nothing lights, go back and check the address.</span>
      </Row>
      {health?.problem && <Callout tone="danger">{health.problem}</Callout>}
      {blackout && <Callout>Blackout is on, so the panel stays dark.</Callout>}
      <Segmented
        label="Test pattern"
        value={pattern}
        options={
          [
            { value: 'color-order', label: 'Colours' },
            { value: 'walk', label: 'Wiring' },
            { value: 'solid', label: 'All on' },
          ] as const
        }
        onChange={(next) => setTest({ pattern: next!, fixture: made.fixture, pixelsPerSecond })}
      />
      {pattern === 'color-order' && <ColorCheck choices={choices} onOrder={onOrder} />}
      {pattern === 'walk' && (
        <p>
          One LED runs along the wire. It should start at the {choices.start.replace('-', ' ')} and take the
          path that you picked. If not, go back to Wiring.
        </p>
      )}
      {pattern === 'solid' && (
        <p>Every LED should be a dim white. If the last ones are dark, check the size.</p>
      )}
      {running && !pattern && <p>No test is running. Pick one above.</p>}
    </>
  );
}
