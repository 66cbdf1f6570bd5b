import { useState } from 'react';
import type { InputOf } from '../../../api/client/client.ts';
import { colorSchemeSchema, PALETTE_SIZE } from '../../../engine/palettes/schema.ts';
import { useRead } from '../../link/reads.ts';
import { Panel } from '../../ui/layout.tsx';
import { Slider } from '../../ui/slider.tsx';
import { capitalised } from '../../ui/words.ts';
import { ColorWell } from './colors.tsx';
import styles from './palettes.module.css';
import { Swatch } from './swatch.tsx';

type OnChoose = (colors: string[]) => void;

/** Every harmony of one colour, in sight at once. */
export function Harmonies({ colors, onChoose }: { colors: string[]; onChoose: OnChoose }) {
  const [base, setBase] = useState(colors[Math.floor(colors.length / 2)]!);
  const [end, setEnd] = useState(colors[0]!);
  const [count, setCount] = useState(colors.length);
  return (
    <Panel title="Generate">
      <div className={styles.harmony}>
        <ColorWell label="Base colour" color={base} onChange={setBase} />
        <Slider label="Colours" step={1} {...PALETTE_SIZE} value={count} onChange={setCount} />
      </div>
      {colorSchemeSchema.options.map((scheme) => (
        <div key={scheme} className={styles.harmony}>
          <Harmony
            scheme={scheme}
            count={count}
            colors={scheme === 'gradient' ? [base, end] : [base]}
            onChoose={onChoose}
          />
          {scheme === 'gradient' && <ColorWell label="End of the gradient" color={end} onChange={setEnd} />}
        </div>
      ))}
    </Panel>
  );
}

function Harmony({ onChoose, ...input }: InputOf<'generate_palette_colors'> & { onChoose: OnChoose }) {
  const { data, error } = useRead('generate_palette_colors', input, { keepLast: true });
  return (
    <button
      type="button"
      className={styles.suggestion}
      disabled={!data}
      onClick={() => onChoose(data!.colors)}
    >
      {capitalised(input.scheme)}
      {data && <Swatch colors={data.colors} />}
      {error && (
        <small className="ellipsis">
          {error.errors[0]?.path === 'count' ? 'Needs more colours' : 'Needs another base colour'}
        </small>
      )}
    </button>
  );
}
