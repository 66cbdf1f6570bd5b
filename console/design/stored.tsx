import { SearchX } from 'lucide-react';
import type { ApiError, CallOptions } from '../../api/client/client.ts';
import { Empty, Problem } from '../ui/layout.tsx';
import { notify, reportProblem } from '../ui/notices.ts';
import { confirm } from '../ui/questions.tsx';

/** Tries a write, and if it is in the way of something, asks before forcing it. */
export async function forceIfAgreed(title: string, yes: string, run: (force: boolean) => Promise<unknown>) {
  try {
    await run(false);
  } catch (error) {
    const { code, message: text } = error as ApiError;
    if (code !== 'CONFLICT' || !(await confirm({ title, text, yes, danger: true }))) throw error;
    await run(true);
  }
}

interface Deletion {
  name: string;
  /** What undo cannot bring back. */
  loss?: string | false;
  run: (force: boolean, options: CallOptions) => Promise<unknown>;
}

/** Asks first if the thing is in use, or something would be lost. Says whether it has gone. */
export async function deleteStored({ name, loss, run }: Deletion): Promise<boolean> {
  try {
    const uses = await run(false, { dryRun: true }).then(
      () => undefined,
      (error: ApiError) => {
        if (error.code !== 'CONFLICT') throw error;
        return error.message;
      },
    );
    const text = [uses, loss].filter(Boolean).join(' ');
    const yes = uses ? 'Delete anyway' : 'Delete';
    if (text && !(await confirm({ title: `Delete “${name}”?`, text, yes, danger: true }))) return false;
    await run(uses !== undefined, {});
  } catch (error) {
    reportProblem(error);
    return false;
  }
  notify({ tone: 'done', text: `Deleted “${name}”` });
  return true;
}

/** In place of an editor whose subject has not been read, or cannot be. */
export function Missing({ what, error }: { what: string; error: ApiError | null }) {
  if (error?.code !== 'NOT_FOUND') return <div>{error && <Problem error={error} />}</div>;
  return (
    <Empty icon={SearchX} title={`There is no such ${what}`}>
      It may have been deleted. Choose another from the list.
    </Empty>
  );
}
