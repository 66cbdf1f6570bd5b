import { CircleAlert, CircleCheck, CircleHelp, X } from 'lucide-react';
import { Button, IconButton } from './button.tsx';
import styles from './notice-list.module.css';
import { dismiss, useNotices } from './notices.ts';

const ICONS = {
  done: <CircleCheck aria-hidden />,
  problem: <CircleAlert aria-hidden />,
  question: <CircleHelp aria-hidden />,
};

export function NoticeList() {
  return (
    <div className={styles.notices} aria-live="polite">
      {useNotices().map((notice) => (
        <div
          key={notice.text}
          role={notice.tone === 'problem' ? 'alert' : 'status'}
          className={styles[notice.tone]}
        >
          {ICONS[notice.tone]}
          <p>
            {notice.text} <span className="muted">{notice.hint}</span>
          </p>
          {notice.action && (
            <Button
              onClick={() => {
                dismiss(notice);
                notice.action?.run();
              }}
            >
              {notice.action.label}
            </Button>
          )}
          <IconButton icon={X} label="Dismiss" onClick={() => dismiss(notice)} />
        </div>
      ))}
    </div>
  );
}
