import type { ZodNumber } from 'zod';
import { NumberField } from './fields.tsx';
import { limitsOf } from './numbers.ts';

interface OptionalProps {
  label: string;
  bare?: boolean;
  schema: ZodNumber;
  value: number | null | undefined;
  /** What an empty field means. */
  placeholder: string;
  onChange: (value: number | undefined) => unknown;
}

export function OptionalNumber({ schema, value, onChange, ...rest }: OptionalProps) {
  return (
    <NumberField
      {...rest}
      {...limitsOf(schema)}
      value={value ?? undefined}
      onCommit={onChange}
      onClear={() => onChange(undefined)}
    />
  );
}
