import { useEffect, useState } from 'react';
import type { ApiError } from '../../../api/client/client.ts';
import { useConnection } from '../../link/connection.ts';
import { bytesOf } from '../../link/files.ts';
import { write } from '../../link/writes.ts';
import { PATIENT, type ShaderText } from './text.ts';

const QUIET_MS = 500;

export interface Check {
  text: ShaderText;
  error?: ApiError;
  warnings?: string[];
  /** Of the last text that passed. */
  picture?: ImageBitmap;
}

async function tryOut(path: string, text: ShaderText): Promise<Check> {
  try {
    const input = { path, ...text, force: true, thumbnail: true };
    const { thumbnail, warnings } = await write('update_shader', input, { ...PATIENT, dryRun: true });

    return { text, warnings, picture: await createImageBitmap(new Blob([bytesOf(thumbnail!)])) };
  } catch (error) {
    return { text, error: error as ApiError };
  }
}

/** Tries unsaved code when the typing pauses, one version at a time. It gives the latest verdict. */
export function useCheck(path: string, text: ShaderText | undefined): Check | undefined {
  const [check, setCheck] = useState<Check>();
  const [busy, setBusy] = useState(false);
  const online = useConnection(({ state }) => state === 'open');
  if (check && !(online && text)) setCheck(undefined);

  const due = online && !busy && check?.text !== text;
  useEffect(() => {
    if (!due || !text) return;
    const timer = setTimeout(() => {
      setBusy(true);
      void tryOut(path, text).then((verdict) => {
        setCheck((last) => ({ picture: last?.picture, ...verdict }));
        setBusy(false);
      });
    }, QUIET_MS);
    return () => clearTimeout(timer);
  }, [due, path, text]);
  return check;
}
