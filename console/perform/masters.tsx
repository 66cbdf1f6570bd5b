import { Power } from 'lucide-react';
import { useLayoutEffect, useRef } from 'react';
import { BPM_RANGE } from '../../engine/tempo/schema.ts';
import { liveNow, useConnection, useLive } from '../link/connection.ts';
import { act, write } from '../link/writes.ts';
import { Button } from '../ui/button.tsx';
import { NumberField } from '../ui/fields.tsx';
import { useShortcuts } from '../ui/shortcuts.ts';
import { percent, Slider } from '../ui/slider.tsx';
import styles from './controls.module.css';

const DIMMER_STEP = 0.05;

export const toggleBlackout = () => void act('set_globals', { blackout: !liveNow().globals.blackout });
const tap = () => void act('tap_tempo');
const nudgeDimmer = (by: number) =>
  act('set_globals', {
    dimmer: Math.min(1, Math.max(0, Math.round((liveNow().globals.dimmer + by) * 100) / 100)),
  });

export function Masters({ className }: { className?: string }) {
  const { dimmer, blackout, speed, hue } = useLive(({ globals }) => globals);
  useShortcuts({
    t: tap,
    arrowup: () => nudgeDimmer(DIMMER_STEP),
    arrowdown: () => nudgeDimmer(-DIMMER_STEP),
  });
  return (
    <section aria-label="Masters" className={`${styles.masters} ${className}`}>
      <Button
        tone="danger"
        icon={Power}
        pressed={blackout}
        title="Blackout (B)"
        className={styles.blackout}
        onClick={toggleBlackout}
      >
        Blackout
      </Button>
      <Slider
        label="Dimmer"
        className={styles.dimmer}
        value={dimmer}
        format={percent}
        onChange={(level) => write('set_globals', { dimmer: level })}
      />
      <Slider
        label="Speed"
        value={speed}
        max={4}
        home={1}
        curve={2}
        format={(times) => `${times.toFixed(2)}×`}
        onChange={(times) => write('set_globals', { speed: times })}
      />
      <Slider
        label="Hue"
        value={Math.abs(hue) > 180 ? hue - 360 * Math.sign(hue) : hue}
        min={-180}
        max={180}
        home={0}
        format={(degrees) => `${Math.round(degrees)}°`}
        onChange={(degrees) => write('set_globals', { hue: degrees })}
      />
      <Tempo />
    </section>
  );
}

function Tempo() {
  const { bpm, beat } = useLive(({ tempo }) => tempo);
  const lamp = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => {
    const duration = 60_000 / bpm;
    // In steps, so that it wakes the screen twice a beat and no more.
    const pulse = lamp.current!.animate(
      { opacity: [1, 0.2, 0.2], offset: [0, 0.25, 1], easing: 'step-end' },
      { duration, iterations: Infinity },
    );
    pulse.currentTime =
      (beat - Math.floor(beat)) * duration + performance.now() - useConnection.getState().liveAt;
    return () => pulse.cancel();
  }, [bpm, beat]);
  return (
    <div className={styles.tempo}>
      <Button
        title="Tap the tempo (T)"
        // The beat is where the finger lands. A click without a pointer comes from the keyboard.
        onPointerDown={({ button }) => button === 0 && tap()}
        onClick={({ detail }) => detail === 0 && tap()}
      >
        <span ref={lamp} /> Tap
      </Button>
      <NumberField
        label="BPM"
        {...BPM_RANGE}
        value={Math.round(bpm * 10) / 10}
        onCommit={(to) => write('set_bpm', { bpm: to })}
      />
    </div>
  );
}
