import { useState } from 'react';
import { signIn } from '../../../api/client/session.ts';
import { SCOPES, type Scope } from '../../../api/contract/operation.ts';
import { write } from '../../link/writes.ts';
import { Dialog } from '../../ui/dialog.tsx';
import { Switch, TextInput } from '../../ui/fields.tsx';
import { Callout } from '../../ui/layout.tsx';
import { CopyBox } from '../parts/copy-box.tsx';
import { changeSettings } from '../parts/settings.ts';

export const LOCKED_OUT =
  'Agents, scripts, screens and browsers on the engine’s machine stop working until each has a token.';

const SCOPE_WORDS: Record<Scope, string> = {
  read: 'Read: look at everything',
  control: 'Control: use the live controls',
  configure: 'Configure: change the set-up',
  live: 'Live: also while a show is running',
};

function Secret({ secret }: { secret: string }) {
  return (
    <>
      <CopyBox what="token" text={secret} />
      <Callout>Copy it now. It is not shown again.</Callout>
    </>
  );
}

/** `held` are the operator's own scopes, beyond which they can give none. */
export function NewTokenDialog({ held, onClose }: { held: readonly Scope[]; onClose: () => void }) {
  const [name, setName] = useState('');
  const [scopes, setScopes] = useState(
    held.filter((scope) => scope === 'read' || scope === 'control') as Scope[],
  );
  const [secret, setSecret] = useState<string>();
  if (secret) {
    return (
      <Dialog key="made" title={`The token for ${name}`} onClose={onClose}>
        <Secret secret={secret} />
      </Dialog>
    );
  }
  async function create() {
    setSecret((await write('create_token', { name, scopes })).secret);
    return false;
  }
  return (
    <Dialog
      title="New token"
      onClose={onClose}
      submit={{ label: 'Create', run: create, disabled: scopes.length === 0 }}
    >
      <TextInput
        label="Name"
        hint="Who or what holds it. The audit shows this name."
        required
        value={name}
        onChange={setName}
      />
      <div role="group" aria-label="Scopes">
        {SCOPES.map((scope) => (
          <div key={scope}>
            <Switch
              label={SCOPE_WORDS[scope]}
              disabled={!held.includes(scope)}
              checked={scopes.includes(scope)}
              onChange={(on) =>
                setScopes(SCOPES.filter((each) => (each === scope ? on : scopes.includes(each))))
              }
            />
          </div>
        ))}
      </div>
    </Dialog>
  );
}

/** For an operator who has no token: they get one, and are signed in with it, before the door closes. */
export function RequireKeyDialog({ onClose }: { onClose: () => void }) {
  const [name, setName] = useState('operator');
  const [secret, setSecret] = useState<string>();
  async function create() {
    setSecret((await write('create_token', { name, scopes: [...SCOPES] })).secret);
    return false;
  }
  async function lock(token: string) {
    await signIn(token);
    await changeSettings({ requireKey: true });
  }
  const submit = secret
    ? { label: 'Sign in and require a token', run: () => lock(secret) }
    : { label: 'Make my token', run: create };
  return (
    <Dialog title="Require a token on this machine too?" onClose={onClose} submit={submit}>
      <p>{LOCKED_OUT}</p>
      {secret ? (
        <Secret secret={secret} />
      ) : (
        <TextInput
          label="A name for your own token"
          hint="It gets every scope, and keeps this browser signed in."
          required
          value={name}
          onChange={setName}
        />
      )}
    </Dialog>
  );
}
