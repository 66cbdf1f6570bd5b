import { write } from '../../link/writes.ts';
import { deleteStored } from '../stored.tsx';
import { nameOf, type Item } from './items.ts';

export function deleteItem({ path, kind }: Item): Promise<boolean> {
  const name = nameOf({ path });
  return deleteStored({
    name,
    loss: kind === 'media' && 'The file is deleted from the disk. This cannot be undone.',
    run(force, options) {
      if (kind === 'preset') return write('delete_preset', { path }, options);
      if (kind === 'input') return write('delete_input', { name, force }, options);
      return write(kind === 'media' ? 'delete_media' : 'delete_shader', { path, force }, options);
    },
  });
}
