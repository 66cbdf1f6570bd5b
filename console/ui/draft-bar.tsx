import type { Draft } from '../link/drafts.ts';
import { Button } from './button.tsx';
import { Callout, Problem, Row } from './layout.tsx';

/** Save and discard for a draft, and the choice to make when someone else got there first. */
export function DraftBar<Value>({ draft, what }: { draft: Draft<Value>; what: string }) {
  const { edited, overtaken, saving, error } = draft;
  return (
    <>
      {overtaken && (
        <Callout>
          Someone else changed this {what} while you were editing. Your version is kept here, unsaved.
        </Callout>
      )}
      <Problem error={error} />
      <Row>
        <Button
          tone="primary"
          disabled={!edited || saving}
          onClick={() => void draft.save({ overwrite: overtaken })}
        >
          {overtaken ? 'Save mine over theirs' : 'Save'}
        </Button>
        <Button disabled={!edited || saving} onClick={draft.discard}>
          {overtaken ? 'Take theirs' : 'Discard'}
        </Button>
      </Row>
    </>
  );
}
