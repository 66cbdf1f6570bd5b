import { clsx } from 'clsx';
import { X } from 'lucide-react';
import { useId, useLayoutEffect, useRef, useState, type ReactNode, type SubmitEvent } from 'react';
import { Button, IconButton } from './button.tsx';
import styles from './dialog.module.css';
import { Problem } from './layout.tsx';
import { NoticeList } from './notice-list.tsx';

interface DialogProps {
  title: string;
  /** Without it, the dialog cannot be left. */
  onClose?: () => void;
  /** The main button, which Enter presses. The dialog closes unless `run` gives false, or rejects, which is shown. */
  submit?: { label: string; run: () => unknown; disabled?: boolean; danger?: boolean };
  /** More for the footer, at its left. */
  footer?: ReactNode;
  wide?: boolean;
  children: ReactNode;
}

/** Modal for as long as it is mounted. */
export function Dialog({ title, onClose, submit, footer, wide, children }: DialogProps) {
  const id = useId();
  const ref = useRef<HTMLDialogElement>(null);
  const [attempt, setAttempt] = useState<{ running?: true; error?: unknown }>({});
  useLayoutEffect(() => {
    const dialog = ref.current!;
    dialog.showModal();
    return () => dialog.close();
  }, []);

  async function run(event: SubmitEvent) {
    event.preventDefault();
    event.stopPropagation();
    if (!submit || attempt.running || ref.current!.querySelector('[aria-invalid=true]')) return;
    setAttempt({ running: true });
    try {
      const outcome = await submit.run();
      setAttempt({});
      if (outcome !== false) onClose?.();
    } catch (error) {
      setAttempt({ error });
    }
  }

  return (
    <dialog
      ref={ref}
      aria-labelledby={id}
      className={clsx(styles.dialog, wide && styles.wide)}
      onCancel={(event) => {
        if (event.target !== ref.current) return;
        event.preventDefault();
        onClose?.();
      }}
    >
      <form onSubmit={(event) => void run(event)}>
        <h2 id={id}>{title}</h2>
        <div className={styles.body}>
          {children}
          <Problem error={attempt.error} />
        </div>
        {(submit ?? footer) && (
          <footer>
            <div>{footer}</div>
            {submit && onClose && <Button onClick={onClose}>Cancel</Button>}
            {submit && (
              <Button
                type="submit"
                tone={submit.danger ? 'danger' : 'primary'}
                disabled={submit.disabled || attempt.running}
              >
                {submit.label}
              </Button>
            )}
          </footer>
        )}
        {onClose && <IconButton icon={X} label="Close" className={styles.close} onClick={onClose} />}
      </form>
      {/* All that is outside a modal dialog is out of reach. */}
      <NoticeList />
    </dialog>
  );
}
