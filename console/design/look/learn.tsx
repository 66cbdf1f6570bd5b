import { KeyboardMusic, Trash2 } from 'lucide-react';
import { useEffect, useEffectEvent, useState } from 'react';
import type { ApiError } from '../../../api/client/client.ts';
import type { InputStatus } from '../../../api/contract/controllers.ts';
import { useRead } from '../../link/reads.ts';
import { act, write } from '../../link/writes.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Switch } from '../../ui/fields.tsx';
import { Callout, Problem } from '../../ui/layout.tsx';
import { notify } from '../../ui/notices.ts';
import styles from './learn.module.css';
import { nameOfTrigger, useMappings, type Target } from './mappings.ts';

const WAIT_SECONDS = 60;

interface LearnProps {
  /** What the operator calls the target, such as "Dimmer" or "Cue 3". */
  label: string;
  action: Target;
}

/** A button that is lit while a MIDI or OSC control is mapped to `action`, and opens the way to learn or remove one. */
export function Learn({ label, action, className }: LearnProps & { className?: string }) {
  const [open, setOpen] = useState(false);
  const names = useMappings(action).map(({ trigger }) => nameOfTrigger(trigger));
  return (
    <>
      <IconButton
        icon={KeyboardMusic}
        label={`MIDI or OSC for ${label}`}
        title={names.join('\n') || 'Learn a MIDI or OSC control'}
        pressed={names.length > 0}
        className={className}
        onClick={() => setOpen(true)}
      />
      {open && <LearnDialog label={label} action={action} onClose={() => setOpen(false)} />}
    </>
  );
}

export function LearnDialog({ label, action, onClose }: LearnProps & { onClose: () => void }) {
  const mappings = useMappings(action);
  const settings = useRead('get_settings').data;
  const status = useRead('get_controller_status', {}, { also: ['settings'], everyMs: 500 }).data;
  const [wanted, setWanted] = useState(mappings.length === 0);
  const [error, setError] = useState<ApiError>();
  const canHear = status?.osc.state === 'listening' || status?.midi.state === 'listening';
  const listening = wanted && canHear;

  const learn = useEffectEvent(async (signal: AbortSignal) => {
    try {
      const { trigger, replaced } = await write(
        'learn_mapping',
        { action, waitSeconds: WAIT_SECONDS },
        { signal, timeoutMs: 2000 * WAIT_SECONDS },
      );
      const hint = replaced.length > 0 ? 'It no longer does what it did before.' : undefined;
      notify({ tone: 'done', text: `${nameOfTrigger(trigger)} now controls ${label}.`, hint });
      onClose();
    } catch (failure) {
      if (signal.aborted) return;
      setError(failure as ApiError);
      setWanted(false);
    }
  });
  useEffect(() => {
    if (!listening) return;
    const cancel = new AbortController();
    void learn(cancel.signal);
    return () => cancel.abort();
  }, [listening]);

  const devices = status?.midi.devices.filter(({ open }) => open).map(({ name }) => name) ?? [];
  return (
    <Dialog title={`MIDI or OSC for ${label}`} onClose={onClose}>
      {mappings.map(({ id, trigger }) => (
        <div key={id} className={styles.mapping}>
          <KeyboardMusic aria-hidden />
          <span>{nameOfTrigger(trigger)}</span>
          <IconButton
            icon={Trash2}
            label={`Remove ${nameOfTrigger(trigger)}`}
            onClick={() => void act('delete_mapping', { id })}
          />
        </div>
      ))}
      {listening && (
        <p role="status" className={styles.listening}>
          Move or press a control now…
        </p>
      )}
      {status && !canHear && <Callout tone="plain">Switch on MIDI or OSC, then move a control.</Callout>}
      {!wanted && <Problem error={error} />}
      {!wanted && canHear && (
        <Button onClick={() => setWanted(true)}>Learn {mappings.length > 0 ? 'another' : 'a'} control</Button>
      )}
      {settings && status && (
        <div className={styles.inputs}>
          <Input name="midi" enabled={settings.midi.enabled} status={status.midi}>
            {devices.join(', ') || 'No device is plugged in'}
          </Input>
          <Input name="osc" enabled={settings.osc.enabled} status={status.osc}>
            {status.osc.lastStranger
              ? `Port ${settings.osc.port}. ${status.osc.lastStranger} has sent to it, but only allowed senders are heard`
              : `Port ${settings.osc.port}`}
          </Input>
        </div>
      )}
    </Dialog>
  );
}

function Input(props: { name: 'osc' | 'midi'; enabled: boolean; status: InputStatus; children: string }) {
  const { name, enabled, status, children } = props;
  return (
    <>
      <Switch
        label={name.toUpperCase()}
        checked={enabled}
        onChange={(on) => write('update_settings', { [name]: { enabled: on } })}
      />
      <span className={status.problem ? styles.failing : 'muted'}>
        {status.problem ?? (enabled ? children : 'Off')}
      </span>
    </>
  );
}
