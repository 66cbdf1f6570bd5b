import { setControlValue } from '../../engine/parameters/control-values.ts';
import { findParameter, listParameters, setParameter, viewOf } from '../../engine/parameters/resolve.ts';
import type { parameterOperations } from '../contract/parameters.ts';
import type { Handlers } from './handler.ts';
import { pageOf } from './paging.ts';

export const parameterHandlers: Handlers<typeof parameterOperations> = {
  list_parameters: (state, input) => pageOf(listParameters(state), input, ({ address }) => address, viewOf),

  get_parameter: (state, { address }) => viewOf(findParameter(state, address)),

  set_parameter(before, { address, ...to }) {
    const state = setParameter(before, address, to);
    return { state, result: viewOf(findParameter(state, address)) };
  },

  set_control_value: (state, { name, value }) => ({
    state: setControlValue(state, name, value),
    result: { name, value: value ?? 0 },
  }),
};
