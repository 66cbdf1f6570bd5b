import { useState } from 'react';
import { Dialog } from '../../ui/dialog.tsx';
import { TextInput } from '../../ui/fields.tsx';

export interface Naming {
  title: string;
  yes: string;
  hint?: string;
  suggested?: string;
  run: (name: string) => unknown;
}

export function NameDialog({
  title,
  yes,
  hint,
  suggested = '',
  run,
  onClose,
}: Naming & { onClose: () => void }) {
  const [name, setName] = useState(suggested);
  return (
    <Dialog title={title} onClose={onClose} submit={{ label: yes, run: () => run(name) }}>
      <TextInput label="Name" required hint={hint} value={name} onChange={setName} />
    </Dialog>
  );
}
