import { SearchX } from 'lucide-react';
import type { ApiError } from '../../api/client/client.ts';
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

/** Deletes what is open in an editor, and says whether it did. */
export async function deleteStored(
  name: string,
  run: (force: boolean) => Promise<unknown>,
): Promise<boolean> {
  let forced = false;
  try {
    await forceIfAgreed(`Delete “${name}”?`, 'Delete anyway', (force) => run((forced = force)));
  } catch (error) {
    const declined = (error as ApiError).code === 'CONFLICT' && !forced;
    if (!declined) reportProblem(error);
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

/** `Chase 3`, if the first two are taken. */
export function freeName(word: string, taken: readonly { name: string }[] = []): string {
  const names = new Set(taken.map(({ name }) => name));
  let number = 1;
  while (names.has(`${word} ${number}`)) number++;
  return `${word} ${number}`;
}

export const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? '' : 's'}`;
