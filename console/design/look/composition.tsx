import { BLANK_LOOK, compositionSchema } from '../../../engine/looks/schema.ts';
import { useLive } from '../../link/connection.ts';
import { act } from '../../link/writes.ts';
import { Button } from '../../ui/button.tsx';
import { Callout, Panel } from '../../ui/layout.tsx';
import { percent } from '../../ui/slider.tsx';
import { inWords } from '../../ui/words.ts';
import { ControlRow, NumberRow, SwitchRow } from './control-row.tsx';
import styles from './controls.module.css';
import { leadsToFixtures, nameOfAddress, useModulation } from './wiring.ts';

const NUMBERS = [
  { name: 'hue', step: 1, format: (degrees: number) => `${Math.round(degrees)}°` },
  { name: 'saturation', format: percent },
  { name: 'radialSymmetry', step: 1, format: (count: number) => (count > 1 ? String(count) : 'Off') },
] as const;

/** The look's last stage, and the modulation that belongs to no layer. */
export function Composition() {
  const composition = useLive((live) => live.composition);
  const modulated = useLive((live) => live.modulated);
  const warnings = useModulation()?.warnings;
  const fixtures = modulated?.filter(leadsToFixtures) ?? [];
  return (
    <Panel
      title="Composition"
      tools={
        <Button tone="quiet" onClick={() => void act('update_composition', BLANK_LOOK.composition)}>
          Reset
        </Button>
      }
    >
      <div className={styles.card}>
        {NUMBERS.map(({ name, ...slider }) => (
          <NumberRow
            key={name}
            address={`composition/${name}`}
            label={inWords(name)}
            value={composition[name]}
            home={BLANK_LOOK.composition[name]}
            min={compositionSchema.shape[name].minValue!}
            max={compositionSchema.shape[name].maxValue!}
            {...slider}
          />
        ))}
        {(['mirrorX', 'mirrorY'] as const).map((name) => (
          <SwitchRow
            key={name}
            address={`composition/${name}`}
            label={inWords(name)}
            checked={composition[name]}
          />
        ))}
      </div>
      {fixtures.length > 0 && (
        <section aria-label="Fixtures" className={styles.card}>
          <header>
            <h3>Fixtures that this look moves</h3>
          </header>
          {fixtures.map((address) => (
            <ControlRow key={address} address={address} label={nameOfAddress(address)}>
              <p className={`${styles.toggle} ellipsis`}>{nameOfAddress(address)}</p>
            </ControlRow>
          ))}
        </section>
      )}
      {warnings?.map((warning) => (
        <Callout key={warning}>{warning}</Callout>
      ))}
      {modulated && (
        <Button onClick={() => void act('remove_modulation')}>Remove all modulation from this look</Button>
      )}
    </Panel>
  );
}
