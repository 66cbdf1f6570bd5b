export interface Finding {
  /** What was looked at, such as `renderer` or `ports`. */
  check: string;
  /** A warning is something that the show can run with. */
  status: 'ok' | 'warning' | 'failure';
  message: string;
  /** What to do. All but `ok` have it. */
  hint?: string;
}

export function findingsOf(check: string) {
  return {
    ok: (message: string): Finding => ({ check, status: 'ok', message }),
    warning: (message: string, hint: string): Finding => ({ check, status: 'warning', message, hint }),
    failure: (message: string, hint: string): Finding => ({ check, status: 'failure', message, hint }),
  };
}
