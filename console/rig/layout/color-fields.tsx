import { memo } from 'react';
import type { InputOf } from '../../../api/client/client.ts';
import type { FixtureSummary } from '../../../api/contract/rig-fixtures.ts';
import { fixtureSchema } from '../../../engine/rig/schema.ts';
import { write } from '../../link/writes.ts';
import { Disclosure } from '../../ui/disclosure.tsx';
import { NumberField, Switch, TextField } from '../../ui/fields.tsx';
import { limitsOf } from '../../ui/numbers.ts';
import { useFixtures } from '../calls.ts';
import shared from '../rig.module.css';

/** A field in which the fixtures differ is empty, and an edit goes to them all. */
export function ColorFields({ fixtures }: { fixtures: FixtureSummary[] }) {
  const change = (set: InputOf<'update_fixtures'>['set']) =>
    write('update_fixtures', { fixtures: fixtures.map(({ id }) => id), set });

  function common<Value>(pick: (fixture: FixtureSummary) => Value): Value | undefined {
    const [value, ...others] = new Set(fixtures.map(pick));
    return others.length === 0 ? value : undefined;
  }
  const order = common((fixture) => fixture.order ?? '');

  return (
    <Disclosure title="Colour" open={fixtures.length > 1}>
      <div className={shared.pair}>
        <TextField
          label="Colour order"
          placeholder={order === undefined ? 'Mixed' : 'Such as GRB'}
          value={order ?? ''}
          onCommit={(text) => change({ order: text.trim() || null })}
        />
        <NumberField
          label="Gamma"
          placeholder="Mixed"
          value={common(({ gamma }) => gamma)}
          {...limitsOf(fixtureSchema.shape.gamma.unwrap())}
          onCommit={(gamma) => change({ gamma })}
          onClear={() => change({ gamma: null })}
        />
        <NumberField
          label="Brightness cap (%)"
          placeholder="Mixed"
          value={common(({ maxBrightness = 1 }) => 100 * maxBrightness)}
          min={0}
          max={100}
          onCommit={(percent) => change({ maxBrightness: percent / 100 })}
        />
      </div>
      <Switch
        label="Dither dim fades"
        checked={fixtures.every(({ dither }) => dither)}
        onChange={(dither) => change({ dither })}
      />
      <Switch
        label="Average the canvas around each LED"
        checked={fixtures.every(({ sampling }) => sampling === 'area')}
        onChange={(on) => change({ sampling: on ? 'area' : null })}
      />
    </Disclosure>
  );
}

export const SharedColor = memo(function SharedColor({ selection }: { selection: { id: string }[] }) {
  const ids = new Set(selection.map(({ id }) => id));
  const fixtures = useFixtures().data?.filter(({ id }) => ids.has(id));
  return fixtures?.length === ids.size && <ColorFields fixtures={fixtures} />;
});
