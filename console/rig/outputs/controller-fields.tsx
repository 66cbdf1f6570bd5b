import { hostSchema, outputSchema, type OutputPresetId } from '../../../engine/rig/output-schema.ts';
import { forPeople } from '../../link/advice.ts';
import { useList } from '../../link/reads.ts';
import { Select, TextInput } from '../../ui/fields.tsx';

/** A controller as it is being typed. The address may end in a port. */
export interface Controller {
  preset: OutputPresetId | undefined;
  address: string;
}

export const usePresets = () => useList('list_dmx_output_presets').data ?? [];

/** Also takes an address that was copied from a controller's web page, whose port is not the one for light. */
export function readAddress(text: string): { host: string; port: number | undefined } {
  const [, ofPage] = /^https?:\/\/([^/:]+)/i.exec(text.trim()) ?? [];
  const [, name = text, digits] = /^(.*):(\d+)$/.exec(text.trim()) ?? [];
  const host = hostSchema.safeParse((ofPage ?? name).replaceAll(',', '.'));
  const port = outputSchema.shape.port.safeParse(digits && !ofPage ? Number(digits) : undefined);
  if (host.success && port.success) return { host: host.data, port: port.data };
  throw new Error(`“${text.trim()}” is not an address. Type one such as 192.168.1.50 or wled.local.`);
}

export const ADDRESS_INPUT = {
  label: 'Address',
  placeholder: 'Such as 192.168.1.50',
  autoCapitalize: 'off',
  autoCorrect: 'off',
  spellCheck: false,
};

interface FieldsProps {
  value: Controller;
  onChange: (changes: Partial<Controller>) => void;
}

export function ControllerFields({ value, onChange }: FieldsProps) {
  const presets = usePresets();
  return (
    <>
      <Select
        label="Controller"
        value={value.preset}
        options={presets.map(({ id, name }) => ({ value: id, label: name }))}
        hint={forPeople(
          presets.find(({ id }) => id === value.preset)?.notes ??
            'If yours is not listed, choose a gateway with its protocol.',
        )}
        onChange={(preset) => onChange({ preset })}
      />
      <TextInput {...ADDRESS_INPUT} value={value.address} onChange={(address) => onChange({ address })} />
    </>
  );
}
