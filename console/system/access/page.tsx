import { KeyRound, LogOut, Plus } from 'lucide-react';
import { useState } from 'react';
import { signOut } from '../../../api/client/session.ts';
import { LOCAL_NAME } from '../../../api/contract/access.ts';
import { useList, useRead } from '../../link/reads.ts';
import { act } from '../../link/writes.ts';
import { Button } from '../../ui/button.tsx';
import { Disclosure } from '../../ui/disclosure.tsx';
import { Switch, TextField } from '../../ui/fields.tsx';
import { Badge, Empty, Panel, Problem, Row } from '../../ui/layout.tsx';
import { reportProblem } from '../../ui/notices.ts';
import { confirm } from '../../ui/questions.tsx';
import { capitalised, dotted, wordsIn } from '../../ui/words.ts';
import { Column, Columns } from '../parts/layout.tsx';
import { Item, List } from '../parts/list.tsx';
import { changeSettings } from '../parts/settings.ts';
import { momentOf } from '../parts/words.ts';
import { LOCKED_OUT, NewTokenDialog, RequireKeyDialog } from './token-dialogs.tsx';

async function revoke(name: string, own: boolean) {
  const text = own
    ? 'This browser uses it, and will be signed out. To get back in you may need another token: “ledloom token create” on the engine’s machine makes one.'
    : 'Whoever uses it is cut off at once, and its schedule entries and macros stop running. This cannot be undone.';
  if (await confirm({ title: `Revoke “${name}”?`, text, yes: 'Revoke', danger: true }))
    await act('revoke_token', { name });
}

export function AccessPage() {
  const { data: me, error } = useRead('get_access', {}, { also: ['tokens', 'settings'] });
  const tokens = useList('list_tokens');
  const settings = useRead('get_settings').data;
  const [dialog, setDialog] = useState<'token' | 'key'>();
  if (!me || !settings) return <Problem error={error} />;
  const signedIn = me.name !== LOCAL_NAME;
  const close = () => setDialog(undefined);

  async function setRequireKey(requireKey: boolean) {
    if (requireKey && !signedIn) return setDialog('key');
    const question = {
      title: 'Require a token on this machine too?',
      text: `${LOCKED_OUT} You stay signed in.`,
      yes: 'Require a token',
    };
    if (!requireKey || (await confirm(question))) await changeSettings({ requireKey });
  }

  const empty = (
    <Empty icon={KeyRound} title="No tokens yet">
      <p>Make one for each tablet, script or agent on another machine.</p>
    </Empty>
  );
  // The socket keeps its rights until it is closed, which the reload does.
  const leave = () => void signOut().then(() => location.reload(), reportProblem);
  return (
    <Columns>
      <Panel
        title="Tokens"
        flush
        tools={
          <Button icon={Plus} tone="primary" onClick={() => setDialog('token')}>
            New token
          </Button>
        }
      >
        <List
          label="Tokens"
          items={tokens.data}
          error={tokens.error}
          keyOf={({ name }) => name}
          empty={empty}
        >
          {({ name, scopes, created }) => (
            <Item
              name={name}
              badge={name === me.name && <Badge tone="live">You</Badge>}
              details={[dotted(capitalised(scopes.join(', ')), `made ${momentOf(created)}`)]}
            >
              <Button
                tone="danger"
                aria-label={`Revoke ${name}`}
                onClick={() => void revoke(name, name === me.name)}
              >
                Revoke
              </Button>
            </Item>
          )}
        </List>
      </Panel>
      <Column>
        <Panel
          title="This browser"
          tools={
            signedIn && (
              <Button icon={LogOut} onClick={leave}>
                Sign out
              </Button>
            )
          }
        >
          <p>{signedIn ? `Signed in as “${me.name}”.` : 'On the engine’s machine, with no token.'}</p>
          <Row>
            {me.scopes.map((scope) => (
              <Badge key={scope}>{capitalised(scope)}</Badge>
            ))}
          </Row>
        </Panel>
        <Panel title="Who gets in">
          <p className="muted">Other machines always need a token.</p>
          <Switch
            label="Require a token on this machine too"
            checked={settings.requireKey}
            onChange={setRequireKey}
          />
          <Disclosure>
            <TextField
              label="Other names for this engine"
              hint="Such as that of a proxy in front of it."
              value={settings.allowedHosts.join(', ')}
              onCommit={(text) => changeSettings({ allowedHosts: wordsIn(text) })}
            />
          </Disclosure>
        </Panel>
      </Column>
      {dialog === 'token' && <NewTokenDialog held={me.scopes} onClose={close} />}
      {dialog === 'key' && <RequireKeyDialog onClose={close} />}
    </Columns>
  );
}
