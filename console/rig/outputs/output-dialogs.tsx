import { useState } from 'react';
import { ApiError, type InputOf } from '../../../api/client/client.ts';
import type { FixtureSummary } from '../../../api/contract/rig-fixtures.ts';
import {
  outputSchema,
  protocolSchema,
  type Output,
  type ProtocolName,
} from '../../../engine/rig/output-schema.ts';
import { MAX_ADDRESS } from '../../../engine/rig/schema.ts';
import { readList } from '../../link/reads.ts';
import { write } from '../../link/writes.ts';
import { Dialog } from '../../ui/dialog.tsx';
import { Disclosure } from '../../ui/disclosure.tsx';
import { NumberField, Select, Switch, TextField, TextInput } from '../../ui/fields.tsx';
import { limitsOf } from '../../ui/numbers.ts';
import { OptionalNumber } from '../../ui/optional-number.tsx';
import { confirm } from '../../ui/questions.tsx';
import { freshName } from '../../ui/words.ts';
import { step, useNetworks } from '../calls.ts';
import styles from '../rig.module.css';
import { PROTOCOL_LABELS } from '../words.ts';
import { ADDRESS_INPUT, ControllerFields, readAddress, type Controller } from './controller-fields.tsx';

const { shape } = outputSchema;
const FIRST_PACING = { packets: 20, gapSeconds: 0.002 };

export function AddOutputDialog({ outputs, onClose }: { outputs: Output[]; onClose: () => void }) {
  const [name, setName] = useState(freshName('Output', outputs));
  const [controller, setController] = useState<Controller>({ preset: undefined, address: '' });
  const { preset, address } = controller;
  const run = () => write('create_dmx_output', { name, preset, ...(address.trim() && readAddress(address)) });
  return (
    <Dialog title="Add an output" onClose={onClose} submit={{ label: 'Add', run, disabled: !preset }}>
      <TextInput label="Name" required value={name} onChange={setName} />
      <ControllerFields
        value={controller}
        onChange={(changes) => setController({ ...controller, ...changes })}
      />
      <p className="muted">Without an address it can be patched, and sends nothing.</p>
    </Dialog>
  );
}

/** Addresses that the new protocol does not have are given anew, if the user agrees. */
async function changeProtocol(id: string, protocol: ProtocolName): Promise<void> {
  const change = { id, protocol, delivery: null };
  try {
    await write('update_dmx_output', change);
  } catch (error) {
    if (!(error instanceof ApiError) || error.errors[0]?.path !== 'protocol') throw error;
    const text = `Its fixtures have addresses that ${PROTOCOL_LABELS[protocol]} lacks. They can get new ones, in the same order.`;
    if (!(await confirm({ title: 'Give the fixtures new addresses?', text, yes: 'Re-address' }))) return;
    const { data: items } = await readList('list_fixtures', { output: id });
    const channelOf = ({ patch }: FixtureSummary) => (patch!.universe ?? 0) * MAX_ADDRESS + patch!.address;
    const fixtures = items.sort((a, b) => channelOf(a) - channelOf(b)).map((fixture) => fixture.id);
    const operations = [
      step('update_patch', { changes: [{ fixtures, output: null }] }),
      step('update_dmx_output', change),
      step('update_patch', { changes: [{ fixtures, output: id }] }),
    ];
    await write('batch', { operations });
  }
}

/** Each field is stored as it is left. */
export function EditOutputDialog({ output, onClose }: { output: Output; onClose: () => void }) {
  const { id, protocol, delivery = 'unicast', pacing } = output;
  const networks = useNetworks();
  const interfaces = [...new Set([...networks.map(({ name }) => name), output.interface ?? []].flat())];
  const change = (changes: Omit<InputOf<'update_dmx_output'>, 'id'>) =>
    write('update_dmx_output', { id, ...changes });
  const toAll = ({ artnet: 'broadcast', sacn: 'multicast', ddp: undefined } as const)[protocol];

  const number = (field: 'port' | 'priority' | 'syncUniverse' | 'delaySeconds', label: string) => (
    <OptionalNumber
      label={label}
      placeholder="Default"
      schema={shape[field].unwrap()}
      value={output[field]}
      onChange={(value) => change({ [field]: value ?? null })}
    />
  );
  const flag = (field: 'sync' | 'splitPixels' | 'answerPolls', label: string) => (
    <Switch label={label} checked={output[field] ?? false} onChange={(on) => change({ [field]: on })} />
  );

  return (
    <Dialog title="Edit output" onClose={onClose}>
      <TextField label="Name" value={output.name} onCommit={(name) => change({ name })} />
      <div className={styles.pair}>
        <Select
          label="Protocol"
          value={protocol}
          options={protocolSchema.options.map((value) => ({ value, label: PROTOCOL_LABELS[value] }))}
          onChange={(value) => changeProtocol(id, value)}
        />
        <Select
          label="Send to"
          value={delivery === 'unicast' || output.host ? undefined : output.interface}
          options={[
            { value: undefined, label: 'One address' },
            ...(toAll ? interfaces : []).map((name) => ({ value: name, label: `All on ${name} (${toAll})` })),
          ]}
          onChange={(name) => change({ delivery: name ? toAll : null, interface: name ?? null })}
        />
      </div>
      {(delivery === 'unicast' || output.host) && (
        <TextField
          {...ADDRESS_INPUT}
          value={output.host ?? ''}
          onCommit={(text) => change(text.trim() ? readAddress(text) : { host: null })}
        />
      )}
      <Disclosure>
        <div className={styles.pair}>
          <Select
            label="Network"
            value={output.interface}
            options={[
              { value: undefined, label: 'Any' },
              ...interfaces.map((name) => ({ value: name, label: name })),
            ]}
            onChange={(name) => change({ interface: name ?? null })}
          />
          {number('port', 'UDP port')}
          {number('delaySeconds', 'Delay in seconds')}
          <Select
            label="When Ledloom stops"
            value={output.onExit ?? 'dark'}
            options={
              [
                { value: 'dark', label: 'Go dark' },
                { value: 'hold', label: 'Hold the picture' },
              ] as const
            }
            onChange={(onExit) => change({ onExit })}
          />
          {protocol === 'sacn' && number('priority', 'Priority')}
          {protocol === 'sacn' && number('syncUniverse', 'Sync universe')}
        </div>
        {flag('sync', 'Send a sync packet after each frame')}
        {protocol !== 'ddp' && flag('splitPixels', 'Let pixels span two universes')}
        {protocol === 'artnet' && flag('answerPolls', 'Answer desks that poll this network')}
        <Switch
          label="Send in bursts"
          checked={!!pacing}
          onChange={(on) => change({ pacing: on ? FIRST_PACING : null })}
        />
        {pacing && (
          <div className={styles.pair}>
            {(
              [
                ['packets', 'Packets in a burst'],
                ['gapSeconds', 'Pause in seconds'],
              ] as const
            ).map(([field, label]) => (
              <NumberField
                key={field}
                label={label}
                value={pacing[field]}
                {...limitsOf(shape.pacing.unwrap().shape[field])}
                onCommit={(value) => change({ pacing: { ...pacing, [field]: value } })}
              />
            ))}
          </div>
        )}
      </Disclosure>
    </Dialog>
  );
}
