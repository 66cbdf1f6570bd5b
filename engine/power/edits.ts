import { invalidField, notFound, Refusal } from '../refusal.ts';
import { findOutput } from '../rig/edits.ts';
import { findGroup, selectFixtures } from '../rig/groups.ts';
import type { Rig } from '../rig/schema.ts';
import { placed } from '../show/lists.ts';
import { MAX_POWER_BUDGETS, type PowerBudget } from './schema.ts';

export function findBudget(rig: Rig, id: string): PowerBudget {
  const budget = rig.powerBudgets.find((candidate) => candidate.id === id);
  if (budget) return budget;
  throw notFound('id', `There is no power budget with the id "${id}".`, 'list_power_budgets gives the ids.');
}

/** Adds the budget, or replaces the one with its id. A mistyped member would leave a supply unprotected. */
export function storeBudget(rig: Rig, budget: PowerBudget, given: Partial<PowerBudget>): Rig {
  given.outputs?.forEach((id, index) => findOutput(rig, id, `outputs.${index}`));
  given.groups?.forEach((id, index) => findGroup(rig, id, `groups.${index}`));
  given.tags?.forEach((tag) => selectFixtures(rig, { tag }));
  selectFixtures(rig, { fixtures: given.fixtures });
  if ([budget.outputs, budget.fixtures, budget.groups, budget.tags].every(({ length }) => length === 0)) {
    throw invalidField('outputs', 'the budget would feed nothing', 'Give outputs, fixtures, groups or tags.');
  }
  const powerBudgets = placed(rig.powerBudgets, budget);
  if (powerBudgets.length <= MAX_POWER_BUDGETS) return { ...rig, powerBudgets };
  throw new Refusal(
    'LIMIT_EXCEEDED',
    `A rig has at most ${MAX_POWER_BUDGETS} power budgets.`,
    'Delete some.',
  );
}
