import { Mic } from 'lucide-react';
import { audioSettingsSchema, type AudioSettings } from '../../../engine/audio/schema.ts';
import { Button } from '../../ui/button.tsx';
import { Disclosure } from '../../ui/disclosure.tsx';
import { NumberField, Select, Switch, TextField } from '../../ui/fields.tsx';
import { Callout, FieldGrid, Panel, Row } from '../../ui/layout.tsx';
import { notify } from '../../ui/notices.ts';
import { limitsOf } from '../../ui/numbers.ts';
import { OptionalNumber } from '../../ui/optional-number.tsx';
import { changeSettings } from '../parts/settings.ts';
import { Heard } from './heard.tsx';
import { startMicrophone, stopMicrophone, useMicrophone } from './microphone.ts';

const { shape } = audioSettingsSchema;
const SOURCES: Record<AudioSettings['source'], string> = {
  device: 'A sound card',
  pulse: 'PulseAudio or PipeWire',
  file: 'A file in the library',
  socket: 'A browser’s microphone',
};
const change = (audio: Partial<AudioSettings>) => changeSettings({ audio });

export function Audio({ audio }: { audio: AudioSettings }) {
  const { enabled, source, device, file, gain, driveTempo, bpmRange } = audio;
  const sources = shape.source.options.map((value) => ({ value, label: SOURCES[value] }));
  return (
    <Panel
      title="Audio input"
      tools={
        <Switch label="Listen to audio" bare checked={enabled} onChange={(enabled) => change({ enabled })} />
      }
    >
      <FieldGrid>
        <Select label="Source" value={source} options={sources} onChange={(source) => change({ source })} />
        {source === 'file' && (
          <TextField
            label="File"
            placeholder="Such as music/set.flac"
            value={file}
            onCommit={(file) => change({ file })}
          />
        )}
        {(source === 'device' || source === 'pulse') && (
          <TextField
            label="Device"
            placeholder="The system’s default"
            value={device}
            onCommit={(device) => change({ device })}
          />
        )}
      </FieldGrid>
      {source === 'socket' && <Microphone enabled={enabled} />}
      {enabled && <Heard />}
      <Switch
        label="The beat sets the tempo"
        checked={driveTempo}
        onChange={(driveTempo) => change({ driveTempo })}
      />
      <Disclosure>
        <FieldGrid>
          <OptionalNumber
            label="Gain, dB"
            placeholder="Automatic"
            schema={shape.gain.options[1]}
            value={gain === 'auto' ? undefined : gain}
            onChange={(gain) => change({ gain: gain ?? 'auto' })}
          />
          {(['Slowest tempo', 'Fastest tempo'] as const).map((label, end) => (
            <NumberField
              key={label}
              label={label}
              {...limitsOf(shape.bpmRange.def.items[0])}
              value={bpmRange[end]}
              onCommit={(bpm) => change({ bpmRange: bpmRange.with(end, bpm) as [number, number] })}
            />
          ))}
        </FieldGrid>
      </Disclosure>
    </Panel>
  );
}

function Microphone({ enabled }: { enabled: boolean }) {
  const sending = useMicrophone(({ stream }) => stream !== undefined);
  if (!isSecureContext)
    return (
      <Callout>
        Browsers give their microphone only to a page on the same machine, or over HTTPS. Open the console
        that way.
      </Callout>
    );

  async function start() {
    try {
      if (!enabled) await change({ enabled: true });
      await startMicrophone();
    } catch (error) {
      notify({ tone: 'problem', text: `The microphone could not be started. ${(error as Error).message}` });
    }
  }
  return (
    <Row>
      <Button icon={Mic} pressed={sending} onClick={sending ? stopMicrophone : () => void start()}>
        Use this microphone
      </Button>
      {sending && <span className="muted">It runs for as long as this tab is open.</span>}
    </Row>
  );
}
