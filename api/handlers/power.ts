import { findBudget, storeBudget } from '../../engine/power/edits.ts';
import { estimateOutputs, readingOf, type PlacedBudget } from '../../engine/power/loads.ts';
import type { powerOperations } from '../contract/power.ts';
import type { Handlers } from './handler.ts';
import { pageOf } from './paging.ts';

const view = (placed: PlacedBudget) => ({ ...placed.budget, ...readingOf(placed), leds: placed.leds });

export const powerHandlers: Handlers<typeof powerOperations> = {
  async estimate_power(_state, draw, { director }) {
    const { placed, bytes } = await director.inspect(({ space }) => ({ from: 0, length: space.size }));
    return { outputs: estimateOutputs(placed, bytes, draw) };
  },

  async list_power_budgets({ rig }, input, { director }) {
    // Waits for a frame, so that the estimates show what the caller has just changed.
    if (rig.powerBudgets.length > 0) await director.inspect(() => ({ from: 0, length: 0 }));
    return pageOf(director.planner.budgets, input, ({ budget }) => budget.name, view);
  },

  create_power_budget(state, fields, context) {
    const budget = { id: context.newId(), ...fields };
    return { state: { ...state, rig: storeBudget(state.rig, budget, fields) }, result: budget };
  },

  update_power_budget(state, changes) {
    const budget = { ...findBudget(state.rig, changes.id), ...changes };
    return { state: { ...state, rig: storeBudget(state.rig, budget, changes) }, result: budget };
  },

  delete_power_budget(state, { id }) {
    const budget = findBudget(state.rig, id);
    const powerBudgets = state.rig.powerBudgets.filter((other) => other !== budget);
    return { state: { ...state, rig: { ...state.rig, powerBudgets } }, result: { id } };
  },
};
