import { CircleAlert, CircleCheck, Hourglass, X } from 'lucide-react';
import { memo } from 'react';
import { isMediaFile } from '../../../engine/media/schema.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { confirm } from '../../ui/questions.tsx';
import styles from './content.module.css';
import { forget, isUnderWay, lineUp, useUploads, type Upload } from './uploads.ts';

export function UploadList() {
  const uploads = useUploads();
  if (uploads.length === 0) return null;
  const left = uploads.filter(isUnderWay).length;
  const added = uploads.filter(({ state }) => state === 'added').length;
  return (
    <section aria-label="Uploads" className={styles.uploads}>
      <header>
        <h3 role="status">{left > 0 ? `Uploading, ${left} to go` : `${added} of ${uploads.length} added`}</h3>
        <Button tone="quiet" onClick={() => forget(uploads)}>
          {left > 0 ? 'Stop' : 'Clear'}
        </Button>
      </header>
      <ul>
        {uploads.map((upload) => (
          <Line key={upload.id} upload={upload} />
        ))}
      </ul>
    </section>
  );
}

async function replace(upload: Upload) {
  const { name } = upload.file;
  const question = {
    title: `Replace ${name}?`,
    text: 'The old file is lost for good.',
    yes: 'Replace',
    danger: true,
  };
  if (!isMediaFile(name) || (await confirm(question))) lineUp(upload, true);
}

const Line = memo(function Line({ upload }: { upload: Upload }) {
  const { file, vertex, state, share, note } = upload;
  const Icon = isUnderWay(upload) ? Hourglass : state === 'added' ? CircleCheck : CircleAlert;
  return (
    <li data-state={state}>
      <Icon aria-hidden />
      <div>
        <p className="ellipsis" title={file.name}>
          {file.name}
          {vertex && ` with ${vertex.name}`}
        </p>
        {state === 'sending' ? (
          <progress aria-label={`Sending ${file.name}`} value={share} />
        ) : (
          <small className="muted">{note ?? (state === 'checking' ? 'Checking…' : 'Waiting')}</small>
        )}
      </div>
      {state === 'taken' && <Button onClick={() => void replace(upload)}>Replace</Button>}
      {(state === 'waiting' || state === 'sending') && (
        <IconButton icon={X} label={`Cancel ${file.name}`} onClick={() => forget([upload])} />
      )}
    </li>
  );
});
