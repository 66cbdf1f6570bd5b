import AdmZip from 'adm-zip';
import { Refusal, messageOf } from '../refusal.ts';

const MB = 1024 * 1024;
export const MAX_ZIP_ENTRIES = 50_000;
export const MAX_ENTRY_BYTES = 128 * MB;
export const MAX_UNPACKED_BYTES = 1024 * MB;

export interface ZipEntry {
  /** With forward slashes. It is only ever a label: nothing is written to disk. */
  name: string;
  size: number;
  read(): Uint8Array;
}

/** What one upload may still unpack, shared by the archives inside it. */
export class ZipAllowance {
  private bytes = MAX_UNPACKED_BYTES;
  private entries = MAX_ZIP_ENTRIES;

  get spent(): boolean {
    return this.bytes < 0 || this.entries < 0;
  }

  spend(entries: number, bytes: number): void {
    this.entries -= entries;
    this.bytes -= bytes;
    if (!this.spent) return;
    const limit =
      this.entries < 0 ? `${MAX_ZIP_ENTRIES} files` : `${MAX_UNPACKED_BYTES / MB} MB once unpacked`;
    throw new Refusal(
      'LIMIT_EXCEEDED',
      `The archive holds over ${limit}.`,
      'Split it into smaller archives.',
    );
  }
}

/** Lists an archive's files, and unpacks each only when it is read and never past the size that it states. */
export function openZip(bytes: Uint8Array, allowance: ZipAllowance): ZipEntry[] {
  const zip = orDamaged(
    () => new AdmZip(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length), { noSort: true }),
  );
  allowance.spend(zip.getEntryCount(), 0);
  const files = orDamaged(() => zip.getEntries()).filter(({ isDirectory }) => !isDirectory);
  // A stored entry is copied whole, whatever size it claims.
  const sizes = files.map(({ header }) => Math.max(header.size, header.compressedSize));
  allowance.spend(
    0,
    sizes.reduce((sum, size) => sum + size, 0),
  );
  return files.map((entry, index) => {
    const name = entry.entryName.replaceAll('\\', '/');
    const size = sizes[index]!;
    const read = () => {
      if (size <= MAX_ENTRY_BYTES) return orDamaged(() => entry.getData());
      const detail = `${name} is over ${MAX_ENTRY_BYTES / MB} MB once unpacked.`;
      throw new Refusal('LIMIT_EXCEEDED', detail, 'Export a smaller part of it.');
    };
    return { name, size, read };
  });
}

function orDamaged<Result>(step: () => Result): Result {
  try {
    return step();
  } catch (error) {
    const detail = `The archive is damaged or locked: ${messageOf(error).replace(/^ADM-ZIP: /, '')}`;
    throw new Refusal('VALIDATION_FAILED', detail, 'Export or download it again, without a password.');
  }
}
