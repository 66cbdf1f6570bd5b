import { useState } from 'react';
import { signIn } from '../../api/client/session.ts';
import { socket } from '../link/connection.ts';
import { Dialog } from '../ui/dialog.tsx';
import { TextInput } from '../ui/fields.tsx';

/** For a session that ends while the page is open. Unsaved work stays behind it. */
export function SignIn() {
  const [token, setToken] = useState('');
  const run = () => signIn(token).then(() => socket.retry());
  return (
    <Dialog title="Ledloom needs a token" submit={{ label: 'Sign in', run }}>
      <TextInput label="Token" type="password" required value={token} onChange={setToken} />
      <p className="muted">To make one, run this on the engine’s machine:</p>
      <code>ledloom token create --name laptop --scopes read,control,configure,live</code>
    </Dialog>
  );
}
