import { create } from 'zustand';
import { Dialog } from './dialog.tsx';

interface Question {
  title: string;
  text: string;
  /** The word on the button that agrees. */
  yes: string;
  danger?: boolean;
}

const useQuestions = create<readonly (Question & { answer: (yes: boolean) => void })[]>(() => []);

/** Asks the operator. What can be undone needs no asking. */
export function confirm(question: Question): Promise<boolean> {
  return new Promise((answer) => useQuestions.setState((all) => [...all, { ...question, answer }], true));
}

export function Questions() {
  const [question] = useQuestions();
  if (!question) return null;
  const { title, text, yes, danger, answer } = question;
  function close() {
    answer(false);
    useQuestions.setState((all) => all.slice(1), true);
  }
  return (
    <Dialog title={title} onClose={close} submit={{ label: yes, danger, run: () => answer(true) }}>
      <p>{text}</p>
    </Dialog>
  );
}
