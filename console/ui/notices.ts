import { create } from 'zustand';
import { ApiError } from '../../api/client/client.ts';

const MOST_SHOWN = 4;
const SHOWN_MS = { done: 3000, problem: 10_000, question: 60_000 };

export interface Notice {
  tone: keyof typeof SHOWN_MS;
  text: string;
  hint?: string;
  /** A problem that has one stays until it is answered. */
  action?: { label: string; run: () => void };
}

export const useNotices = create<readonly Notice[]>(() => []);

export function dismiss(notice: Notice): void {
  useNotices.setState((all) => all.filter((each) => each !== notice), true);
}

export function notify(notice: Notice): void {
  const others = useNotices.getState().filter(({ text }) => text !== notice.text);
  const isRecent = (index: number) => index > others.length - MOST_SHOWN;
  useNotices.setState(
    [...others.filter((each, index) => awaitsAnswer(each) || isRecent(index)), notice],
    true,
  );
  if (!awaitsAnswer(notice)) setTimeout(() => dismiss(notice), SHOWN_MS[notice.tone]);
}

const awaitsAnswer = ({ tone, action }: Notice) => tone === 'problem' && action !== undefined;

/** Asks without taking the keyboard or covering the controls. No answer is a no. */
export function offer(text: string, label: string): Promise<boolean> {
  return new Promise((answer) => {
    const notice: Notice = { tone: 'question', text, action: { label, run: () => answer(true) } };
    notify(notice);
    const stop = useNotices.subscribe((all) => {
      if (all.includes(notice)) return;
      stop();
      setTimeout(answer, 0, false);
    });
  });
}

/** The engine's own words, except where they are meant for a program. */
export function explain(error: unknown): Pick<Notice, 'text' | 'hint'> {
  if (!(error instanceof ApiError)) return { text: error instanceof Error ? error.message : String(error) };
  if (error.code === 'PRECONDITION_FAILED') {
    return {
      text: 'Someone else changed this first, so your change was not made.',
      hint: 'Look, and try again.',
    };
  }
  if (error.code === 'ENGINE_UNREACHABLE') return { text: 'The engine did not answer.' };
  // Other hints name operations and fields.
  const isForPeople = !/[a-z]_[a-z]|[a-z][A-Z]|: true|takes /.test(error.hint);
  // A message may begin with a write's place in a batch, or the path of a fixture that it goes on to name.
  const text = error.message.replace(
    /^(Nothing was applied, as \S+ \S+ failed\. )?([\w.]+: (?=Fixture "))?/,
    '',
  );
  return { text, hint: isForPeople ? error.hint : undefined };
}

export function reportProblem(error: unknown): void {
  notify({ tone: 'problem', ...explain(error) });
}
