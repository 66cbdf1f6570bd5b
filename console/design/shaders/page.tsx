import { Plus } from 'lucide-react';
import { useState } from 'react';
import { useEdited } from '../../link/drafts.ts';
import { useList } from '../../link/reads.ts';
import { Button } from '../../ui/button.tsx';
import { Badge } from '../../ui/layout.tsx';
import { Workbench } from '../../ui/workbench.tsx';
import { CreateDialog } from './create-dialog.tsx';
import { ShaderEditor } from './editor.tsx';
import { RefusedFiles } from './refused.tsx';
import { DRAFT_PREFIX, nameOf } from './text.ts';

const useFolder = (path: string) => useList('browse_content', { path }, { also: ['library'] }).data;

/** The user's own first, and before those any that were deleted under unsaved code. */
function useShaders(unsaved: string[]) {
  const folders = [useFolder('/sources'), useFolder('/effects'), useFolder('/transitions')];
  if (folders.includes(undefined)) return undefined;
  const all = folders.flatMap((items) => items!);
  const gone = unsaved.filter((path) => !all.some((item) => item.path === path));
  return [
    ...gone.map((path) => ({ path, detail: 'Deleted' })),
    ...all.filter(({ builtIn }) => !builtIn).map(({ path, kind }) => ({ path, detail: `Your ${kind}` })),
    ...all.filter(({ builtIn }) => builtIn).map(({ path, kind }) => ({ path, detail: `Built-in ${kind}` })),
  ];
}

export function ShadersPage() {
  const unsaved = useEdited(DRAFT_PREFIX);
  const shaders = useShaders(unsaved);
  const [creating, setCreating] = useState(false);
  return (
    <>
      <Workbench
        title="Shaders"
        tools={
          <>
            <RefusedFiles />
            <Button icon={Plus} onClick={() => setCreating(true)}>
              New
            </Button>
          </>
        }
        items={shaders}
        rowOf={({ path, detail }) => ({
          id: path,
          name: nameOf(path),
          detail,
          end: unsaved.includes(path) && <Badge tone="warn">Unsaved</Badge>,
        })}
      >
        {(path) => <ShaderEditor path={path} />}
      </Workbench>
      {creating && <CreateDialog onClose={() => setCreating(false)} />}
    </>
  );
}
