import { useState } from 'react';
import type { InputOf } from '../../../api/client/client.ts';
import { formatSchema, renderSchema } from '../../../engine/jobs/render-schema.ts';
import { cueLabel, MOST_OFFERED } from '../../design/chooser.tsx';
import { useRead } from '../../link/reads.ts';
import { write } from '../../link/writes.ts';
import { Segmented } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Disclosure } from '../../ui/disclosure.tsx';
import { SearchBox, Select } from '../../ui/fields.tsx';
import { FieldGrid, Row } from '../../ui/layout.tsx';
import { OptionalNumber } from '../../ui/optional-number.tsx';
import { capitalised, optionsOf } from '../../ui/words.ts';

type Render = InputOf<'start_render'>;
type Subject = 'cue' | 'page' | 'shader';

const SUBJECTS = optionsOf(['cue', 'page', 'shader'] as const);
const FORMATS = formatSchema.options.map((value) => ({ value, label: value.toUpperCase() }));

/** What can be rendered. A long list is narrowed by a search. */
function useChoices(subject: Subject, search: string) {
  const input = { search, limit: MOST_OFFERED };
  const only = (own: Subject) => ({ enabled: subject === own, keepLast: true });
  const cues = useRead('list_cues', { ...input, compact: true }, only('cue')).data;
  const pages = useRead('list_cue_pages', input, only('page')).data;
  const shaders = useRead('browse_content', { ...input, kind: 'source', compact: true }, only('shader')).data;
  const options: { value: string | number; label: string }[] | undefined = {
    cue: cues?.items.map(({ number, name }) => ({ value: number, label: cueLabel(number, name) })),
    page: pages?.items.map(({ id, name }) => ({ value: id, label: name })),
    shader: shaders?.items.map(({ path, name }) => ({ value: path, label: name ?? path })),
  }[subject];
  return { options: options ?? [], total: { cue: cues, page: pages, shader: shaders }[subject]?.page.total };
}

export function RenderDialog({ onStarted, onClose }: { onStarted: () => unknown; onClose: () => void }) {
  const [subject, setSubject] = useState<Subject>('cue');
  const [search, setSearch] = useState('');
  const [picked, setPicked] = useState<string | number>();
  const [render, setRender] = useState<Render>({ format: 'mp4' });
  const { options, total } = useChoices(subject, search);
  const chosen = (options.find(({ value }) => value === picked) ?? options[0])?.value;
  const { format } = render;
  const lacks = (field: string) =>
    (format === 'png' && ['seconds', 'fps'].includes(field)) ||
    (format === 'fseq' && ['width', 'height'].includes(field));

  const number = (
    field: 'seconds' | 'width' | 'height' | 'fps' | 'startSeconds' | 'holdSeconds' | 'fadeSeconds' | 'bpm',
    label: string,
    placeholder: string,
  ) =>
    !lacks(field) && (
      <OptionalNumber
        {...{ label, placeholder }}
        schema={renderSchema.shape[field].unwrap()}
        value={render[field]}
        onChange={(value) => setRender({ ...render, [field]: value })}
      />
    );

  async function start() {
    const given = Object.fromEntries(Object.entries(render).filter(([field]) => !lacks(field)));
    await write('start_render', { ...given, format, [subject]: chosen });
    void onStarted();
  }

  return (
    <Dialog
      title="Render to a file"
      onClose={onClose}
      submit={{ label: 'Render', run: start, disabled: chosen === undefined }}
    >
      <Segmented
        label="What to render"
        value={subject}
        options={SUBJECTS}
        onChange={(next) => {
          setSubject(next);
          setSearch('');
        }}
      />
      {(search || (total ?? 0) > MOST_OFFERED) && (
        <Row>
          <SearchBox label={`Search ${subject}s`} value={search} onChange={setSearch} />
        </Row>
      )}
      <Select
        label={capitalised(subject)}
        hint={total === 0 && (search ? 'Nothing matches.' : `This show has no ${subject}s yet.`)}
        value={chosen}
        options={options}
        onChange={setPicked}
      />
      <Segmented
        label="Format"
        value={format}
        options={FORMATS}
        onChange={(format) => setRender({ ...render, format })}
      />
      <FieldGrid>
        {number('seconds', 'Seconds', 'To the end')}
        {number('width', 'Width', 'As the canvas')}
        {number('height', 'Height', 'In proportion')}
      </FieldGrid>
      <Disclosure>
        <FieldGrid>
          {number('fps', 'Frames a second', 'Automatic')}
          {number('startSeconds', 'Start at, s', 'Automatic')}
          {number('fadeSeconds', 'Fade in, s', 'As the cue')}
          {number('holdSeconds', 'Hold each cue, s', String(renderSchema.shape.holdSeconds.parse(undefined)))}
          {number('bpm', 'Tempo', 'As it is now')}
        </FieldGrid>
      </Disclosure>
    </Dialog>
  );
}
