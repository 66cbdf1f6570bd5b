import { Code } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { InputOf } from '../../../api/client/client.ts';
import type { Stage } from '../../../engine/looks/schema.ts';
import { write } from '../../link/writes.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { Switch } from '../../ui/fields.tsx';
import { Problem } from '../../ui/layout.tsx';
import { goTo } from '../../ui/route.ts';
import { hasCode, nameOf, useShader } from '../content/items.ts';
import styles from './controls.module.css';
import { ParameterControl } from './parameter-control.tsx';
import { Presets } from './presets.tsx';
import { addressPart } from './wiring.ts';

/** Of a long list of parameters, the rest wait behind a button. */
const FIRST_SHOWN = 10;

/** The base's source, a layer or an effect. */
export interface Owner {
  address: string;
  addressOf: (parameter: string) => string;
  update: (changes: InputOf<'update_source'>) => Promise<unknown>;
}

export function ownerOf(kind: 'source' | 'layer' | 'effect', id = ''): Owner {
  const address = kind === 'source' ? kind : `${kind}/${addressPart(id)}`;
  const ownLevel = { source: undefined, layer: 'opacity', effect: 'mix' }[kind];
  return {
    address,
    addressOf: (name) => `${address}/${name === ownLevel ? 'parameters/' : ''}${name}`,
    update: (changes) =>
      kind === 'source' ? write('update_source', changes) : write(`update_${kind}`, { id, ...changes }),
  };
}

/** Presets, then the children, then a control for each of the shader's parameters. */
export function StageControls({
  stage,
  owner,
  children,
}: {
  stage: Stage;
  owner: Owner;
  children: ReactNode;
}) {
  const { data: shader, error } = useShader(stage.path);
  const [all, setAll] = useState(false);
  if (error) return <Problem error={error} />;
  if (!shader) return children;
  // Words are what a text source is about.
  const parameters = shader.parameters.toSorted(
    (a, b) => Number(b.type === 'text') - Number(a.type === 'text'),
  );
  const more = parameters.length - FIRST_SHOWN;
  return (
    <>
      <div className={styles.presets}>
        <Presets shader={shader} values={stage.parameters} update={owner.update} />
        {hasCode(shader) && (
          <IconButton
            icon={Code}
            label={`Open ${nameOf(stage)} in the editor`}
            onClick={() => goTo('design', 'shaders', stage.path)}
          />
        )}
      </div>
      {children}
      {parameters.slice(0, all || more < 3 ? undefined : FIRST_SHOWN).map((parameter) => (
        <ParameterControl
          key={parameter.name}
          parameter={parameter}
          address={owner.addressOf(parameter.name)}
          value={
            Object.hasOwn(stage.parameters, parameter.name)
              ? stage.parameters[parameter.name]!
              : parameter.default
          }
          set={(value) => owner.update({ parameters: { [parameter.name]: value } })}
        />
      ))}
      {more >= 3 && (
        <Button tone="quiet" className={styles.plain} aria-expanded={all} onClick={() => setAll(!all)}>
          {all ? 'Fewer' : `${more} more`}
        </Button>
      )}
      <div className={`${styles.plain} ${styles.toggle}`} title="Runs faster and slower with the tempo">
        <Switch
          label="Follow the tempo"
          checked={stage.followBeat}
          onChange={(followBeat) => owner.update({ followBeat })}
        />
      </div>
    </>
  );
}
