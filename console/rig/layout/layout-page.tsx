import { useEffect, useMemo, useState } from 'react';
import { client } from '../../link/connection.ts';
import { Problem } from '../../ui/layout.tsx';
import { reportProblem } from '../../ui/notices.ts';
import { hrefOf, useRoute } from '../../ui/route.ts';
import { NoFixtures } from '../parts.tsx';
import { useEditorKeys } from './actions.ts';
import { AddFixtureDialog } from './add-dialog.tsx';
import { FixtureList } from './fixture-list.tsx';
import type { Editor } from './gestures.ts';
import { Inspector } from './inspector.tsx';
import styles from './layout.module.css';
import { usePlacement } from './placement.ts';
import { Stage } from './stage.tsx';

function Workspace({ editor, setAdding }: { editor: Editor; setAdding: (adding: boolean) => void }) {
  const { placement, selection, select } = editor;
  useEditorKeys(editor);
  return (
    <div className={styles.page}>
      <FixtureList {...{ placement, selection, select, setAdding }} />
      <Stage editor={editor} />
      <Inspector editor={editor} />
    </div>
  );
}

export function LayoutPage() {
  const [, section, linked] = useRoute();
  const { placement, error, moves } = usePlacement();
  const [ids, select] = useState(linked ? [linked] : []);
  const [adding, setAdding] = useState(false);
  const selection = useMemo(() => ids.flatMap((id) => placement?.byId.get(id) ?? []), [ids, placement]);

  // A newcomer is led to the set-up. It asks afresh, as what is remembered may be out of date.
  useEffect(() => {
    if (section) return;
    const { hash } = location;
    client.call('list_fixtures', { limit: 1 }).then(({ data }) => {
      if (data.page.total === 0 && location.hash === hash) location.replace(hrefOf('rig', 'setup'));
    }, reportProblem);
  }, [section]);

  if (!placement) return <Problem error={error} />;
  return (
    <>
      {placement.fixtures.length > 0 ? (
        <Workspace editor={{ placement, moves, selection, select }} setAdding={setAdding} />
      ) : (
        <NoFixtures onAdd={() => setAdding(true)} />
      )}
      {adding && <AddFixtureDialog placement={placement} onAdded={select} onClose={() => setAdding(false)} />}
    </>
  );
}
