import { Play } from 'lucide-react';
import { useLive } from '../../link/connection.ts';
import { usePicture } from '../../link/pictures.ts';
import { act } from '../../link/writes.ts';
import { Button } from '../../ui/button.tsx';
import { Picture } from '../../ui/picture.tsx';

/** A still of the shader alone: of its unsaved code, once that has passed. */
export function Result({
  path,
  version,
  unsaved,
}: {
  path: string;
  version: unknown;
  unsaved: ImageBitmap | undefined;
}) {
  const colors = useLive(({ palette }) => palette.colors);
  const stored = usePicture('get_thumbnail', { path }, [version, colors]).data;
  return <Picture bitmap={unsaved ?? stored} />;
}

interface ToWallProps {
  path: string;
  kind: 'source' | 'effect';
  save: () => Promise<boolean>;
  disabled: boolean;
}

export function ToWall({ path, kind, save, disabled }: ToWallProps) {
  const isLive = useLive(({ source, effects }) => [source, ...effects].some((stage) => stage?.path === path));
  async function show() {
    if (await save()) await act(kind === 'source' ? 'activate_content' : 'add_effect', { path });
  }
  return (
    <Button icon={Play} disabled={isLive || disabled} onClick={() => void show()}>
      {isLive ? 'On the wall' : 'Put on the wall'}
    </Button>
  );
}
