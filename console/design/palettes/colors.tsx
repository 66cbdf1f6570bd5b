import { formatHex } from 'culori';
import { ArrowUpDown, Plus, X } from 'lucide-react';
import { PALETTE_SIZE } from '../../../engine/palettes/schema.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { TextField } from '../../ui/fields.tsx';
import { Row, Stack } from '../../ui/layout.tsx';
import { OrderedRows } from '../ordered-rows.tsx';
import styles from './palettes.module.css';

export function ColorWell({
  label,
  color,
  onChange,
}: {
  label: string;
  color: string;
  onChange: (color: string) => void;
}) {
  return (
    <input
      type="color"
      aria-label={label}
      className={styles.well}
      value={formatHex(color)}
      onChange={({ target }) => onChange(target.value)}
    />
  );
}

/** Hex digits are often copied without their sign. */
function readColor(text: string): string {
  const color = text
    .trim()
    .toLowerCase()
    .replace(/^([\da-f]{3}){1,2}$/, '#$&');
  if (!CSS.supports('color', color) || !formatHex(color))
    throw new Error(`“${text}” is not a colour. Try #ff8000 or teal.`);
  return color;
}

export function Colors({ colors, onChange }: { colors: string[]; onChange: (colors: string[]) => void }) {
  return (
    <Stack>
      <OrderedRows label="Colours" noun="colour" items={colors} onChange={onChange}>
        {(color, index) => (
          <>
            <ColorWell
              label={`Pick colour ${index + 1}`}
              color={color}
              onChange={(next) => onChange(colors.with(index, next))}
            />
            <TextField
              bare
              label={`Colour ${index + 1}`}
              className={styles.code}
              spellCheck={false}
              value={color}
              onCommit={(text) => onChange(colors.with(index, readColor(text)))}
            />
            <IconButton
              icon={X}
              label={`Remove colour ${index + 1}`}
              disabled={colors.length <= PALETTE_SIZE.min}
              onClick={() => onChange(colors.toSpliced(index, 1))}
            />
          </>
        )}
      </OrderedRows>
      <Row>
        <Button
          icon={Plus}
          disabled={colors.length >= PALETTE_SIZE.max}
          onClick={() => onChange([...colors, colors.at(-1)!])}
        >
          Add colour
        </Button>
        <Button icon={ArrowUpDown} onClick={() => onChange(colors.toReversed())}>
          Reverse
        </Button>
      </Row>
    </Stack>
  );
}
