import type { ReactNode } from 'react';
import type { Draft } from '../../link/drafts.ts';
import { Dialog } from '../../ui/dialog.tsx';
import { Callout, Problem } from '../../ui/layout.tsx';

interface EditProps<Value> {
  title: string;
  what: string;
  draft: Draft<Value>;
  onClose: () => void;
  children: (value: Value, change: (changes: Partial<Value>) => void) => ReactNode;
}

/** A draft in a dialog. Leaving it discards the draft. */
export function EditDialog<Value>({ title, what, draft, onClose, children }: EditProps<Value>) {
  const { value, overtaken } = draft;
  return (
    <Dialog
      title={title}
      onClose={() => {
        draft.discard();
        onClose();
      }}
      submit={{
        label: overtaken ? 'Save mine over theirs' : 'Save',
        run: () => draft.save({ overwrite: overtaken }),
      }}
    >
      {value ? (
        children(value, (changes) => draft.set({ ...value, ...changes }))
      ) : (
        <p>This {what} has been deleted.</p>
      )}
      {overtaken && (
        <Callout>Someone else changed this {what} while you were editing. Cancel to keep theirs.</Callout>
      )}
      <Problem error={draft.error} />
    </Dialog>
  );
}
