import { CircleAlert, CircleCheck, X } from 'lucide-react';
import { Button, IconButton } from './button.tsx';
import styles from './notice-list.module.css';
import { dismiss, useNotices } from './notices.ts';

export function NoticeList() {
  return (
    <div className={styles.notices} aria-live="polite">
      {useNotices().map((notice) => (
        <div
          key={notice.text}
          role={notice.tone === 'problem' ? 'alert' : 'status'}
          className={styles[notice.tone]}
        >
          {notice.tone === 'problem' ? <CircleAlert aria-hidden /> : <CircleCheck aria-hidden />}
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
