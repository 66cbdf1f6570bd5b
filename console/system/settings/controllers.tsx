import { Download } from 'lucide-react';
import {
  dmxInputSettingsSchema,
  oscSettingsSchema,
  type DmxInputSettings,
} from '../../../engine/controllers/settings-schema.ts';
import type { Settings } from '../../../engine/settings/schema.ts';
import { bytesOf, saveFile } from '../../link/files.ts';
import { useRead } from '../../link/reads.ts';
import { act } from '../../link/writes.ts';
import { Button } from '../../ui/button.tsx';
import { Disclosure } from '../../ui/disclosure.tsx';
import { NumberField, Select, Switch, TextField } from '../../ui/fields.tsx';
import { FieldGrid, Row } from '../../ui/layout.tsx';
import { limitsOf } from '../../ui/numbers.ts';
import { OptionalNumber } from '../../ui/optional-number.tsx';
import { wordsIn } from '../../ui/words.ts';
import { changeSettings } from '../parts/settings.ts';
import { InputPanel } from './input-panel.tsx';

const PROTOCOLS = [
  { value: 'artnet', label: 'Art-Net' },
  { value: 'sacn', label: 'sACN' },
] as const;
const SILENCES = [
  { value: 'hold', label: 'Hold the look' },
  { value: 'dark', label: 'Go dark' },
  { value: 'release', label: 'Go to full' },
] as const;

const useStatus = () => useRead('get_controller_status', {}, { everyMs: 1000, also: ['settings'] }).data;

function Senders({ allowedSenders }: Settings) {
  return (
    <TextField
      label="Other machines that may send OSC or DMX"
      placeholder="Such as 10.0.0.5, 10.0.1.0/24"
      hint="They need no token, so name them only on a network that you trust."
      value={allowedSenders.join(', ')}
      onCommit={(text) => changeSettings({ allowedSenders: wordsIn(text) })}
    />
  );
}

export function Osc({ settings }: { settings: Settings }) {
  const { enabled, port, feedback, feedbackPort } = settings.osc;
  const change = (osc: Partial<Settings['osc']>) => changeSettings({ osc });
  const schema = oscSettingsSchema.shape.port;
  return (
    <InputPanel
      title="OSC"
      use="For TouchOSC, QLab and the like."
      enabled={enabled}
      onSwitch={(enabled) => change({ enabled })}
      status={useStatus()?.osc}
    >
      <Disclosure title="Ports and senders">
        <FieldGrid>
          <NumberField
            label="Port"
            {...limitsOf(schema)}
            value={port}
            onCommit={(port) => change({ port })}
          />
          <OptionalNumber
            label="Feedback port"
            placeholder="The sender’s own"
            schema={schema}
            value={feedbackPort}
            onChange={(port) => change({ feedbackPort: port ?? null })}
          />
        </FieldGrid>
        <Switch label="Send feedback" checked={feedback} onChange={(feedback) => change({ feedback })} />
        <Senders {...settings} />
      </Disclosure>
    </InputPanel>
  );
}

export function Midi({ settings: { midi }, etag }: { settings: Settings; etag: string | undefined }) {
  const status = useStatus()?.midi;
  const change = (midi: Partial<Settings['midi']>) => changeSettings({ midi });
  const known = [...new Set([...(status?.devices.map(({ name }) => name) ?? []), ...(midi.devices ?? [])])];
  function setDevice(name: string, on: boolean) {
    const others = (midi.devices ?? known).filter((each) => each !== name);
    return changeSettings({ midi: { devices: on ? [...others, name] : others } }, { ifMatch: etag });
  }
  return (
    <InputPanel
      title="MIDI"
      use="For controllers plugged into the engine’s machine."
      enabled={midi.enabled}
      onSwitch={(enabled) => change({ enabled })}
      status={status}
    >
      <Disclosure title="Devices and clock">
        <Switch
          label="MIDI clock sets the tempo"
          checked={midi.followClock}
          onChange={(followClock) => change({ followClock })}
        />
        <Switch
          label="Use every device"
          checked={!midi.devices}
          onChange={(all) => change({ devices: all ? null : known })}
        />
        {known.map((name) => (
          <Switch
            key={name}
            label={name}
            checked={midi.devices?.includes(name) ?? true}
            onChange={(on) => setDevice(name, on)}
          />
        ))}
        {known.length === 0 && (
          <p className="muted">No device has been found. Switch MIDI on, and plug one in.</p>
        )}
      </Disclosure>
    </InputPanel>
  );
}

async function saveDeskFixture() {
  const file = await act('export_desk_fixture');
  if (file) saveFile(new Blob([bytesOf(file.base64)]), file.name);
}

export function Desk({ settings }: { settings: Settings }) {
  const { enabled, protocol, universe, address, port, onSilence, timeCode } = settings.dmxInput;
  const { shape } = dmxInputSettingsSchema;
  const change = (dmxInput: Partial<DmxInputSettings>) => changeSettings({ dmxInput });
  return (
    <InputPanel
      title="DMX input"
      use="Lets a lighting desk set the dimmer, cue, speed and colours."
      enabled={enabled}
      onSwitch={(enabled) => change({ enabled })}
      status={useStatus()?.dmxInput}
    >
      <Disclosure title="Patch and senders">
        <FieldGrid>
          <Select
            label="Protocol"
            value={protocol}
            options={PROTOCOLS}
            onChange={(protocol) => change({ protocol })}
          />
          <NumberField
            label="Universe"
            {...limitsOf(shape.universe)}
            value={universe}
            onCommit={(universe) => change({ universe })}
          />
          <NumberField
            label="Address"
            {...limitsOf(shape.address)}
            value={address}
            onCommit={(address) => change({ address })}
          />
          <OptionalNumber
            label="Port"
            placeholder="The usual"
            schema={shape.port.unwrap()}
            value={port}
            onChange={(port) => change({ port: port ?? null })}
          />
          <Select
            label="If the desk goes silent"
            value={onSilence}
            options={SILENCES}
            onChange={(onSilence) => change({ onSilence })}
          />
        </FieldGrid>
        <Switch
          label="Listen for Art-Net time code, even with no desk"
          checked={timeCode}
          onChange={(timeCode) => change({ timeCode })}
        />
        <Senders {...settings} />
        <Row>
          <Button icon={Download} onClick={() => void saveDeskFixture()}>
            GDTF file for the desk
          </Button>
        </Row>
      </Disclosure>
    </InputPanel>
  );
}
