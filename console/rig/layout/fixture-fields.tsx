import { Footprints, Lightbulb } from 'lucide-react';
import { memo } from 'react';
import type { InputOf } from '../../../api/client/client.ts';
import { client } from '../../link/connection.ts';
import { useList, useRead } from '../../link/reads.ts';
import { write } from '../../link/writes.ts';
import { Button } from '../../ui/button.tsx';
import { Disclosure } from '../../ui/disclosure.tsx';
import { TextField } from '../../ui/fields.tsx';
import { reportProblem } from '../../ui/notices.ts';
import { hrefOf } from '../../ui/route.ts';
import { splitAtCommas } from '../../ui/words.ts';
import { setTest, useTest } from '../calls.ts';
import { OutputSelect } from '../parts.tsx';
import shared from '../rig.module.css';
import { addressText } from '../words.ts';
import { ColorFields } from './color-fields.tsx';
import { ShapeFields, type Shape } from './shape-fields.tsx';
import { TypePicker, useType } from './type-picker.tsx';

const useFixture = (id: string) => useRead('get_fixture', { id }, { also: ['rig'] });

function TestButtons({ id, patched }: { id: string; patched: boolean }) {
  const running = useTest();
  const button = (pattern: 'identify' | 'walk', label: string, icon: typeof Lightbulb) => {
    const on = running?.test?.fixture === id && running.test.pattern === pattern;
    return (
      <Button
        icon={icon}
        pressed={on}
        disabled={!patched}
        onClick={() => void setTest(on ? { pattern: 'off' } : { pattern, fixture: id }).catch(reportProblem)}
      >
        {on && running.lit ? `LED ${running.lit.pixel}` : label}
      </Button>
    );
  };
  return (
    <div className={shared.pair}>
      {button('identify', 'Identify', Lightbulb)}
      {button('walk', 'Walk the wire', Footprints)}
    </div>
  );
}

/** What an installer needs first: which one it is, and where it is sent. */
export const FixtureHead = memo(function FixtureHead({ id }: { id: string }) {
  const fixture = useFixture(id).data;
  const outputs = useList('list_dmx_outputs').data ?? [];
  const { name = '', patch, lastChannel } = fixture ?? {};
  return (
    <>
      <TestButtons id={id} patched={!!patch} />
      <TextField label="Name" value={name} onCommit={(text) => write('update_fixture', { id, name: text })} />
      <OutputSelect
        label="Output"
        none="Not patched"
        outputs={outputs}
        value={patch?.output}
        hint={
          patch && lastChannel ? (
            <a href={hrefOf('rig', 'patch', name)}>
              {addressText(patch)} to {addressText(lastChannel)}
            </a>
          ) : outputs.length > 0 ? (
            'It takes the next free address.'
          ) : (
            <a href={hrefOf('rig', 'outputs')}>Add an output first</a>
          )
        }
        onChange={(output) =>
          write('update_patch', { changes: [{ fixtures: [id], output: output ?? null }] })
        }
      />
    </>
  );
});

function readPixels(text: string): number[] {
  const pixels = text
    .split(/[\s,;]+/)
    .filter(Boolean)
    .map(Number);
  if (pixels.every((pixel) => Number.isInteger(pixel) && pixel > 0)) return pixels;
  throw new Error('Dead LEDs are numbers from 1 along the wire, such as 7, 12.');
}

export const FixtureDetails = memo(function FixtureDetails({ id }: { id: string }) {
  const { data: fixture, reread } = useFixture(id);
  const type = useType(fixture?.type ?? 'generic/rgb-pixel');
  if (!fixture) return null;
  const change = (changes: Omit<InputOf<'update_fixture'>, 'id'>, ifMatch?: string) =>
    write('update_fixture', { id, ...changes }, { ifMatch });

  async function reshape(next: (last: Shape) => Shape) {
    const { data, etag } = await reread();
    await change({ layout: next(data.layout as Shape) }, etag);
  }

  /** Pixels need a layout, a lamp has its own, and an order holds only for the same colours. */
  async function retype(id: string) {
    const { pixel } = (await client.call('get_fixture_type', { id })).data;
    const layout = pixel
      ? fixture!.layout
        ? undefined
        : ({ kind: 'strip', count: fixture!.pixelCount } as const)
      : null;
    await change({ type: id, layout, order: null, ...(!pixel && { dead: null }) });
  }

  return (
    <>
      {type?.pixel && fixture.layout && (
        <Disclosure title="LEDs and wiring" open>
          <ShapeFields
            layout={fixture.layout}
            pixelCount={fixture.pixelCount}
            onChange={(next) => reshape(next).catch(reportProblem)}
          />
        </Disclosure>
      )}
      <ColorFields fixtures={[fixture]} />
      <Disclosure title="Type, tags and dead LEDs">
        <TypePicker
          type={fixture.type}
          mode={fixture.mode}
          onChange={({ type, mode }) => (type ? retype(type) : change({ mode }))}
        />
        <TextField
          label="Tags"
          placeholder="Such as stage, left"
          value={fixture.tags?.join(', ') ?? ''}
          onCommit={(text) => change({ tags: splitAtCommas(text) })}
        />
        <TextField
          label="Dead LEDs"
          placeholder="Such as 7, 12"
          value={fixture.dead?.join(', ') ?? ''}
          onCommit={(text) => change({ dead: readPixels(text) })}
        />
      </Disclosure>
    </>
  );
});
