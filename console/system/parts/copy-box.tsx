import { Copy } from 'lucide-react';
import { useRef } from 'react';
import { Button } from '../../ui/button.tsx';
import { notify } from '../../ui/notices.ts';
import styles from './parts.module.css';

/** A text with a button that copies it. `navigator.clipboard` is missing over plain HTTP from another machine. */
export function CopyBox({ what, text }: { what: string; text: string }) {
  const shown = useRef<HTMLPreElement>(null);
  function copy() {
    getSelection()!.selectAllChildren(shown.current!);
    if (!document.execCommand('copy'))
      return notify({ tone: 'problem', text: 'The browser would not copy. The text is selected for you.' });
    getSelection()!.removeAllRanges();
    notify({ tone: 'done', text: `Copied the ${what}` });
  }
  return (
    <div className={styles.copy}>
      <pre
        ref={shown}
        onCopy={(event) => {
          // Without this, the page's colours would be pasted along.
          event.clipboardData.setData('text/plain', getSelection()!.toString());
          event.preventDefault();
        }}
      >
        {text}
      </pre>
      <Button icon={Copy} aria-label={`Copy the ${what}`} onClick={copy}>
        Copy
      </Button>
    </div>
  );
}
