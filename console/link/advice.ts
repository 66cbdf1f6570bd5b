import { operationNamed } from '../../api/contract/operations.ts';

/** The engine's notes and advice, without the operations that they name for a program. */
export function forPeople(text: string): string {
  const namesOperation = (sentence: string) => sentence.match(/[a-z]+(_[a-z]+)+/g)?.some(operationNamed);
  return text
    .split(/(?<=\.) /)
    .filter((sentence) => !namesOperation(sentence))
    .join(' ');
}

/** The same for a warning, of which no sentence may be lost. */
export const forOperators = (message: string) =>
  message
    .replace('Call update_schedule_entry', 'Switch it off and on')
    .replace('call readmit_looks', 'try it again')
    .replace(' with update_canvas', ' in Rig');
