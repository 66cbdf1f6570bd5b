import { ApiError } from '../../../api/client/client.ts';
import { write } from '../../link/writes.ts';
import { notify, reportProblem } from '../../ui/notices.ts';
import { confirm } from '../../ui/questions.tsx';
import { nameOf, type Item } from './items.ts';

function send(item: Item, force: boolean, dryRun = false): Promise<unknown> {
  const { path, kind } = item;
  if (kind === 'preset') return write('delete_preset', { path }, { dryRun });
  if (kind === 'input') return write('delete_input', { name: nameOf(item), force }, { dryRun });
  return write(kind === 'media' ? 'delete_media' : 'delete_shader', { path, force }, { dryRun });
}

/** The engine's words on what uses it, if anything does. */
async function usesOf(item: Item): Promise<string | undefined> {
  try {
    await send(item, false, true);
  } catch (error) {
    if (error instanceof ApiError && error.code === 'CONFLICT' && item.kind !== 'preset')
      return error.message;
    throw error;
  }
}

/** Asks first if it is in use, or is a file that undo cannot bring back. Says whether it has gone. */
export async function deleteItem(item: Item): Promise<boolean> {
  try {
    const uses = await usesOf(item);
    const text = [
      uses && `${uses} Those will play without it.`,
      item.kind === 'media' && 'The file is deleted from the disk. This cannot be undone.',
    ]
      .filter(Boolean)
      .join(' ');
    const name = nameOf(item);
    if (text && !(await confirm({ title: `Delete ${name}?`, text, yes: 'Delete', danger: true })))
      return false;
    await send(item, uses !== undefined);
    notify({ tone: 'done', text: `Deleted ${name}` });
    return true;
  } catch (error) {
    reportProblem(error);
    return false;
  }
}
