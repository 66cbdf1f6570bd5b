import { Refusal } from '../refusal.ts';
import type { State } from '../state.ts';
import { controlIndex } from './control-index.ts';
import { type ControlValues, MAX_CONTROL_VALUES } from './schema.ts';

/** Null forgets the name. */
export function setControlValue(state: State, name: string, value: number | null): State {
  const controls = changed(state.live.controls, name, value);
  return controls === state.live.controls ? state : { ...state, live: { ...state.live, controls } };
}

function changed(controls: ControlValues, name: string, value: number | null): ControlValues {
  const { names, values } = controls;
  const index = controlIndex(controls, name);
  if (value === (values[index] ?? null)) return controls;
  if (value === null) return { names: names.toSpliced(index, 1), values: values.toSpliced(index, 1) };
  if (index >= 0) return { names, values: values.with(index, value) };
  if (names.length < MAX_CONTROL_VALUES) return { names: [...names, name], values: [...values, value] };
  throw new Refusal(
    'LIMIT_EXCEEDED',
    `There can be ${MAX_CONTROL_VALUES} control values.`,
    'Forget one by giving set_control_value the value null.',
  );
}
