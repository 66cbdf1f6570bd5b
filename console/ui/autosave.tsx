import { useEffect, useEffectEvent, useRef } from 'react';
import type { Draft } from '../link/drafts.ts';
import { DraftBar } from './draft-bar.tsx';
import { Stack } from './layout.tsx';

/** Edits this close together are one step of undo. */
const QUIET_MS = 250;

interface AutosaveProps<Value> {
  draft: Draft<Value>;
  what: string;
  /** Saves nothing for now, as during a drag. */
  wait?: boolean;
  /** Leaves saving to the user. */
  byHand?: boolean;
  className?: string;
}

/** Saves a draft as it is edited. It shows only when there is something to decide. */
export function Autosave<Value>({ draft, what, wait, byHand, className }: AutosaveProps<Value>) {
  const { value, edited, overtaken, saving, error } = draft;
  const tried = useRef<Value>(undefined);
  const due = edited && !overtaken && !byHand;
  const save = useEffectEvent(() => {
    if (!due || (error && tried.current === value)) return;
    tried.current = value;
    void draft.save();
  });
  useEffect(() => {
    if (!due || wait || saving) return;
    const timer = setTimeout(() => save(), QUIET_MS);
    return () => clearTimeout(timer);
  }, [due, wait, saving, value]);
  useEffect(() => () => save(), []);

  if (!edited || !(overtaken || error || byHand)) return null;
  return (
    <Stack className={className}>
      <DraftBar draft={draft} what={what} />
    </Stack>
  );
}
