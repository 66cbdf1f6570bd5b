import { ApiError, type OutputOf } from '../../../api/client/client.ts';
import { requestOf } from '../../../api/client/request.ts';
import { SURFACE_HEADER } from '../../../api/contract/headers.ts';
import { operationNamed } from '../../../api/contract/operations.ts';
import type { Problem } from '../../../api/contract/problem.ts';

interface Sending {
  overwrite: boolean;
  signal: AbortSignal;
  onProgress: (share: number) => void;
}

type Stored = OutputOf<'upload_media'>;

/** `upload_media` by XMLHttpRequest, since fetch does not tell how far a body has got. */
export function sendMedia(file: File, { overwrite, signal, onProgress }: Sending): Promise<Stored> {
  const input = { name: file.name, overwrite };
  const { method, path, headers } = requestOf(operationNamed('upload_media')!, input, { upload: file });
  const request = Object.assign(new XMLHttpRequest(), { responseType: 'json' });
  request.open(method, path);
  for (const [name, value] of Object.entries({ ...headers, [SURFACE_HEADER]: 'console' }))
    request.setRequestHeader(name, value);
  request.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
  signal.addEventListener('abort', () => request.abort());
  return new Promise((resolve, reject) => {
    request.onloadend = () => {
      const reply = request.response as Problem | { data: Stored } | null;
      if (!reply) reject(new Error('The upload was cut short.'));
      else if ('data' in reply) resolve(reply.data);
      else reject(ApiError.from(reply));
    };
    request.send(file);
  });
}
