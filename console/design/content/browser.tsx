import { Film, SearchX, Type, Video, Bookmark, type LucideIcon } from 'lucide-react';
import { useMemo, useRef, useState } from 'react';
import { useList } from '../../link/reads.ts';
import { Button, IconButton, Segmented } from '../../ui/button.tsx';
import { SearchBox } from '../../ui/fields.tsx';
import { FileButton, FileDrop } from '../../ui/file-drop.tsx';
import { Empty, Panel, Problem, Row } from '../../ui/layout.tsx';
import { useShortcuts } from '../../ui/shortcuts.ts';
import { VirtualGrid } from '../../ui/virtual-grid.tsx';
import { useLayerNumber, useSelected } from '../look/selection.ts';
import styles from './content.module.css';
import { Details } from './details.tsx';
import { InputDialog } from './input-dialog.tsx';
import { fitsALook, FOLLOWS_CONTENT, type Item } from './items.ts';
import { TextDialog } from './text-dialog.tsx';
import { Tile } from './tile.tsx';
import { UploadList } from './upload-list.tsx';
import { upload } from './uploads.ts';

const KINDS = [
  { value: 'source', label: 'Sources' },
  { value: 'effect', label: 'Effects' },
  { value: 'preset', label: 'Presets' },
  { value: 'media', label: 'Media' },
  { value: 'input', label: 'Inputs' },
] as const;

const WHILE_EMPTY: Partial<Record<Item['kind'], [LucideIcon, title: string, next: string]>> = {
  preset: [Bookmark, 'No presets', 'Set up a source or effect, and save its values as a preset.'],
  media: [Film, 'No clips or images yet', 'Drop files here, or press Upload.'],
  input: [Video, 'No live inputs yet', 'Bring in a camera, a capture card or a network stream.'],
};

export function Browser({ className }: { className?: string }) {
  const [kind, setKind] = useState<Item['kind']>('source');
  const [search, setSearch] = useState('');
  const [making, setMaking] = useState<'text' | 'input'>();
  const [opened, setOpened] = useState<Item>();
  const [revealed, setRevealed] = useState<string>();
  const layer = useLayerNumber(useSelected());
  const filters = useRef<HTMLDivElement>(null);
  useShortcuts({ '/': () => filters.current!.querySelector('input')!.focus() });
  // Every kind at once, so that a search can tell of matches among the others.
  const { data, error } = useList(
    'browse_content',
    { compact: true, search: search.trim() || undefined },
    { ...FOLLOWS_CONTENT, keepLast: true },
  );
  const kinds = useMemo(
    () =>
      KINDS.map((each) => ({
        ...each,
        items: data?.filter((item) => item.kind === each.value && fitsALook(item)) ?? [],
      })),
    [data],
  );
  const { items, label } = kinds.find(({ value }) => value === kind)!;
  const elsewhere = kinds.filter((each) => each.value !== kind && each.items.length > 0);
  const empty = search.trim() ? undefined : WHILE_EMPTY[kind];

  function reveal(item: Item) {
    setSearch('');
    if (fitsALook(item)) setKind(item.kind);
    setRevealed(item.path);
  }
  const onFiles = (files: File[]) => upload(files, reveal);

  return (
    <FileDrop label="Drop shaders, clips and images" onFiles={onFiles} className={className}>
      <Panel
        title={layer ? `Library · to layer ${layer}` : 'Library'}
        flush
        tools={
          <>
            <IconButton icon={Type} label="New text" onClick={() => setMaking('text')} />
            <IconButton icon={Video} label="New live input" onClick={() => setMaking('input')} />
            <FileButton label="Upload" multiple onFiles={onFiles} />
          </>
        }
      >
        <div ref={filters} className={styles.filters}>
          <SearchBox label="Search the library" value={search} onChange={setSearch} />
          <Segmented label="Kind" value={kind} options={KINDS} onChange={setKind} />
          <Problem error={error} />
        </div>
        {items.length > 0 && (
          <VirtualGrid
            key={`${kind} ${search}`}
            items={items}
            keyOf={({ path }) => path}
            minTileWidth={104}
            captionHeight={kind === 'preset' ? 42 : 30}
            reveal={items.findIndex(({ path }) => path === revealed)}
          >
            {(item) => <Tile item={item} onOpen={setOpened} />}
          </VirtualGrid>
        )}
        {data && items.length === 0 && empty && (
          <Empty icon={empty[0]} title={empty[1]}>
            <p>{empty[2]}</p>
            {kind === 'input' && <Button onClick={() => setMaking('input')}>Add an input</Button>}
          </Empty>
        )}
        {data && items.length === 0 && !empty && (
          <Empty icon={SearchX} title={`No ${label.toLowerCase()} match`}>
            <p>Try fewer or other words.</p>
          </Empty>
        )}
        {search.trim() && elsewhere.length > 0 && (
          <Row className={styles.elsewhere}>
            {elsewhere.map((each) => (
              <Button key={each.value} onClick={() => setKind(each.value)}>
                {each.items.length} in {each.label}
              </Button>
            ))}
          </Row>
        )}
        <UploadList />
      </Panel>
      {making === 'text' && <TextDialog onClose={() => setMaking(undefined)} />}
      {making === 'input' && <InputDialog onMade={reveal} onClose={() => setMaking(undefined)} />}
      {opened && <Details item={opened} onClose={() => setOpened(undefined)} />}
    </FileDrop>
  );
}
