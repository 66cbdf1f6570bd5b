import { clsx } from 'clsx';
import { Upload } from 'lucide-react';
import { useRef, useState, type DragEvent, type ReactNode } from 'react';
import { Button } from './button.tsx';
import styles from './file-drop.module.css';

const hasFiles = ({ dataTransfer }: DragEvent | globalThis.DragEvent) =>
  dataTransfer?.types.includes('Files');

// A file that misses its target would replace the console.
for (const type of ['dragover', 'drop'] as const) {
  addEventListener(type, (event) => hasFiles(event) && event.preventDefault());
}

interface FileProps {
  label: string;
  onFiles: (files: File[]) => void;
}

/** An area that takes dropped files. Give it a `FileButton` too, for touch and keyboard. */
export function FileDrop({
  label,
  onFiles,
  className,
  children,
}: FileProps & { className?: string; children: ReactNode }) {
  const [over, setOver] = useState(false);
  return (
    <div
      className={clsx(styles.area, className)}
      onDragOver={(event) => hasFiles(event) && setOver(true)}
      onDragLeave={({ currentTarget, relatedTarget }) =>
        setOver(over && currentTarget.contains(relatedTarget as Node | null))
      }
      onDrop={(event) => {
        setOver(false);
        if (hasFiles(event)) onFiles([...event.dataTransfer.files]);
      }}
    >
      {children}
      {over && <div className={styles.target}>{label}</div>}
    </div>
  );
}

export function FileButton({ label, onFiles, multiple }: FileProps & { multiple?: boolean }) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button icon={Upload} onClick={() => input.current!.click()}>
        {label}
      </Button>
      <input
        ref={input}
        type="file"
        hidden
        multiple={multiple}
        onChange={({ target }) => {
          onFiles([...target.files!]);
          target.value = '';
        }}
      />
    </>
  );
}
