import type { CallOptions, InputOf } from '../../../api/client/client.ts';
import { write } from '../../link/writes.ts';

export const changeSettings = (changes: InputOf<'update_settings'>, options?: CallOptions) =>
  write('update_settings', changes, options);
