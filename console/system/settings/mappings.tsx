import { Trash2 } from 'lucide-react';
import { useState } from 'react';
import type { Mapping } from '../../../engine/controllers/schema.ts';
import { nameOfTrigger } from '../../design/look/mappings.ts';
import { useList } from '../../link/reads.ts';
import { act } from '../../link/writes.ts';
import { IconButton } from '../../ui/button.tsx';
import { SearchBox } from '../../ui/fields.tsx';
import { Badge, Panel } from '../../ui/layout.tsx';
import { capitalised, dotted, matcher, spaced } from '../../ui/words.ts';
import { useActionWords } from '../parts/actions.tsx';
import { Item, List } from '../parts/list.tsx';

export function Mappings() {
  const { data, error } = useList('list_mappings');
  const [search, setSearch] = useState('');
  const inWords = useActionWords();

  function effectOf({ action }: Mapping): string {
    if (action.kind === 'operation')
      return dotted(inWords(action), action.onRelease && `on release: ${inWords(action.onRelease)}`);
    const { address, mode, from, to, softTakeover } = action;
    const range = (from ?? to) !== undefined && `${from ?? 'lowest'} to ${to ?? 'highest'}`;
    return dotted(
      capitalised(spaced(address.replaceAll('/', ' › '))),
      mode,
      range,
      softTakeover && 'soft takeover',
    );
  }

  const matches = matcher(search);
  const rows = data
    ?.map((mapping) => ({
      ...mapping,
      control: nameOfTrigger(mapping.trigger),
      effect: dotted(mapping.name, effectOf(mapping)),
    }))
    .filter(({ control, effect }) => matches(`${control} ${effect}`));
  const empty = search
    ? 'Nothing matches.'
    : 'Switch on OSC or MIDI, then press the learn button beside any control in Design.';
  return (
    <Panel
      title="Mappings"
      flush
      tools={
        (search || !!data?.length) && (
          <SearchBox label="Search mappings" value={search} onChange={setSearch} />
        )
      }
    >
      <List label="Mappings" items={rows} error={error} keyOf={({ id }) => id} empty={empty} short>
        {({ id, trigger, control, effect }) => (
          <Item
            name={control}
            badge={<Badge>{trigger.kind === 'osc' ? 'OSC' : 'MIDI'}</Badge>}
            details={[effect]}
          >
            <IconButton
              icon={Trash2}
              label={`Delete ${control}`}
              onClick={() => void act('delete_mapping', { id })}
            />
          </Item>
        )}
      </List>
    </Panel>
  );
}
