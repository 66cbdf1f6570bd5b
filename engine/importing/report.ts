import type { Unmapped } from '../formats/import/schema.ts';
import type { ImportedOutput } from './schema.ts';

export interface ImportOptions {
  /** For an output that the file does not name. */
  label: string;
  output?: string;
  useHosts?: boolean;
  newId(): string;
}

/** What an import has to tell besides its fixtures. */
export class Report {
  readonly outputs: ImportedOutput[] = [];

  constructor(
    readonly unmapped: Unmapped[],
    readonly notes: string[],
  ) {}

  leaveOut(item: string, reason: string): void {
    this.unmapped.push({ item, reason });
  }
}
