import { travel, type History } from '../../engine/history/history.ts';
import type { State } from '../../engine/state.ts';
import type { historyOperations } from '../contract/history.ts';
import type { Handlers } from './handler.ts';

function step(before: State, direction: keyof History) {
  const { state, operation } = travel(before, direction);
  return { state, result: { operation } };
}

export const historyHandlers: Handlers<typeof historyOperations> = {
  get_history: ({ history }) => ({
    undo: history.undo.map(({ operation }) => operation),
    redo: history.redo.map(({ operation }) => operation),
  }),
  undo: (state) => step(state, 'undo'),
  redo: (state) => step(state, 'redo'),
};
