import type { Library } from '../content/library.ts';
import { checkUnused } from '../content/shaders.ts';
import { notFound, Refusal } from '../refusal.ts';
import type { State } from '../state.ts';
import { inputPath, inputsIn, withInputs } from './entries.ts';
import { type Input, MAX_INPUTS } from './schema.ts';

export function findInput(library: Library, name: string, field = 'name'): Input {
  const input = inputsIn(library).find((candidate) => candidate.name === name);
  if (input) return input;
  throw notFound(field, `There is no input named "${name}".`, 'list_inputs gives the names.');
}

const withAll = (state: State, inputs: Input[]) => ({ ...state, library: withInputs(state.library, inputs) });

export function addInput(state: State, input: Input): State {
  const inputs = inputsIn(state.library);
  if (inputs.some(({ name }) => name === input.name)) {
    const hint = 'Choose another name, or change it with update_input.';
    throw new Refusal('CONFLICT', `${inputPath(input.name)} already exists.`, hint);
  }
  if (inputs.length < MAX_INPUTS) return withAll(state, [...inputs, input]);
  throw new Refusal('LIMIT_EXCEEDED', `There can be at most ${MAX_INPUTS} inputs.`, 'Delete one first.');
}

export function replaceInput(state: State, input: Input): State {
  const inputs = inputsIn(state.library);
  return withAll(state, inputs.with(inputs.indexOf(findInput(state.library, input.name)), input));
}

export function deleteInput(state: State, name: string, force: boolean): State {
  const input = findInput(state.library, name);
  if (!force) checkUnused(state, inputPath(name));
  return withAll(
    state,
    inputsIn(state.library).filter((other) => other !== input),
  );
}
