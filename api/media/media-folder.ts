import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Library } from '../../engine/content/library.ts';
import { checkUnused } from '../../engine/content/shaders.ts';
import { mediaPath, withMediaFiles } from '../../engine/media/entries.ts';
import type { MediaFile } from '../../engine/media/feed.ts';
import { invalidField, messageOf, notFound, Refusal } from '../../engine/refusal.ts';
import { scanMedia } from '../../engine/storage/media-files.ts';
import { checkPlace, placeUpload, withUpload } from '../../engine/storage/media-uploads.ts';
import type { MediaHandle } from '../../workers/media/handle.ts';
import { protectShow } from '../access/rules.ts';
import { type Caller, ENGINE } from '../wrapper/caller.ts';
import type { Store } from '../wrapper/store.ts';
import { WriteQueue } from '../wrapper/write-queue.ts';

/** The folder is read once a copy has ended, and now and then while something is written without a pause. */
const QUIET_MS = 200;
const LONGEST_WAIT_MS = 3000;

interface Asking {
  caller: Caller;
  dryRun?: boolean;
}

export function findFile(library: Library, path: string): MediaFile {
  const origin = library.get(path)?.origin;
  if (origin?.kind === 'file') return origin;
  throw notFound(
    'path',
    `There is no media file at ${path}.`,
    'browse_content with the path /media lists them.',
  );
}

/** The library folder's clips and images. The state only mirrors them, so no undo can lose one. */
export class MediaFolder {
  private readonly queue = new WriteQueue();
  private timer: NodeJS.Timeout | undefined;
  private noticedAt: number | undefined;

  constructor(
    private readonly folder: string,
    private readonly store: Store,
    private readonly media: Pick<MediaHandle, 'inspect'>,
    private readonly onWarning: (message: string) => void,
  ) {}

  /** Call when anything in the folder changes. */
  readonly notice = (): void => {
    this.noticedAt ??= performance.now();
    if (performance.now() - this.noticedAt > LONGEST_WAIT_MS) return;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.noticedAt = undefined;
      this.refresh().catch((error: unknown) =>
        this.onWarning(`Media files could not be listed: ${messageOf(error)}`),
      );
    }, QUIET_MS).unref();
  };

  /** Brings the library into step with the folder, after `change` if one is given. */
  private refresh(change?: () => Promise<void>): Promise<void> {
    return this.queue.run(async () => {
      await change?.();
      const files = await scanMedia(this.folder);
      if (withMediaFiles(this.store.state.library, files) === this.store.state.library) return;
      await this.store.setUp({ operation: 'scan_media', caller: ENGINE, mirrorsDisk: true }, (state) =>
        Promise.resolve({
          state: { ...state, library: withMediaFiles(state.library, files) },
          result: undefined,
        }),
      );
    });
  }

  async upload(name: string, overwrite: boolean, chunks: Parameters<typeof withUpload>[2], asking: Asking) {
    const { folder, store } = this;
    await checkPlace(folder, name, overwrite);
    return withUpload(folder, name, chunks, async (staged) => {
      const info = await this.media.inspect({ folder, name: staged }).catch((error: unknown) => {
        const hint = 'Nothing was stored. H.264, HEVC, VP9, ProRes, HAP, GIF, PNG and JPEG all play.';
        throw invalidField('name', `${name} cannot play. ${messageOf(error)}`, hint);
      });
      if (asking.dryRun) return info;
      await this.refresh(async () => {
        // Much may have changed while it arrived.
        asking.caller.confirm?.();
        protectShow(store.state, asking.caller, 'upload_media');
        await checkPlace(folder, name, overwrite);
        await placeUpload(folder, staged, name);
      });
      return info;
    }).then((info) => ({ path: mediaPath(name), ...info }), refuseStorage);
  }

  async delete(path: string, force: boolean, { dryRun }: Asking): Promise<void> {
    const { name } = findFile(this.store.state.library, path);
    if (!force) checkUnused(this.store.state, path);
    if (!dryRun) await this.refresh(() => rm(join(this.folder, name), { force: true })).catch(refuseStorage);
  }
}

function refuseStorage(error: unknown): never {
  const { code, syscall } = error as NodeJS.ErrnoException;
  if (code === 'ECONNRESET')
    throw new Refusal('VALIDATION_FAILED', 'The upload was cut short.', 'Send it again.');
  if (!syscall) throw error;
  const hint = 'Check that it is writable and that its disk has room.';
  throw new Refusal('STORAGE_FAILED', `The library folder could not be written (${code}).`, hint);
}
