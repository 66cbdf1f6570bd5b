import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { appendFile, mkdir, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { ShaderFile, ShaderSummary } from '../content/library.ts';
import type { Workload } from '../content/workload.ts';
import { parseShader } from '../formats/isf/header.ts';
import type { Shader, SuppliedImage } from '../formats/isf/shader.ts';

/** How a file stood when it was last looked at. */
export interface Sighting {
  /** Changes whenever the file, its vertex shader or one of its pictures does. */
  stamp: string;
  pictureFiles: string[];
  refusal?: { reason: string; workload: Required<Workload> };
}

/** The version of a file that last passed its audition. */
export interface Passed extends ShaderFile {
  path: string;
  id: string;
  summary: ShaderSummary;
  /** The names of its decoded pictures' files. */
  pixelFiles: string[];
}

interface Body extends Pick<Shader, 'source' | 'vertex'> {
  pictures: (Omit<SuppliedImage, 'pixels'> & { name: string })[];
}

/** With neither `passed` nor `sighting`, the file has gone. */
export interface Note {
  file: string;
  passed?: Passed;
  sighting?: Sighting;
  /** With a sighting, the id of the version that the library then had. */
  playing?: string | null;
}

/** A note as it stands in the log. */
export type Line = Note & { bytes: Buffer };

const LOG = 'log';
const [TAB, NEWLINE] = [9, 10];
const TOLERATED_WASTE_BYTES = 4_000_000;

/**
 * What auditions found, and a copy of each version that passed. A line is a note, a tab, a shader's text and a
 * tab, so that start-up reads the notes alone. Later lines win, and one that was cut off is passed over.
 */
export class AuditionLog {
  constructor(private readonly folder: string) {}

  read(): Line[] {
    const all = existsSync(this.pathOf(LOG)) ? readFileSync(this.pathOf(LOG)) : Buffer.alloc(0);
    const lines: Line[] = [];
    for (let start = 0, end; (end = all.indexOf(NEWLINE, start)) >= 0; start = end + 1) {
      const bytes = all.subarray(start, end + 1);
      const tab = bytes.indexOf(TAB);
      if (tab < 0 || bytes.indexOf(TAB, tab + 1) !== bytes.length - 2 || bytes.includes(0)) continue;
      try {
        lines.push({ ...(JSON.parse(bytes.toString('utf8', 0, tab)) as Note), bytes });
      } catch {
        // Its file is auditioned again.
      }
    }
    return lines.filter(
      ({ passed }) => passed?.pixelFiles.every((name) => existsSync(this.pathOf(name))) ?? true,
    );
  }

  shaderOf({ bytes, passed }: Line): Shader {
    const { source, vertex, pictures } = JSON.parse(bytes.toString('utf8', bytes.indexOf(TAB))) as Body;
    const shader = parseShader(source, vertex);
    const imported = pictures.flatMap(({ name, ...picture }, index) => {
      const path = this.pathOf(passed!.pixelFiles[index]!);
      if (!existsSync(path)) return [];
      const pixels = new Uint8Array(new SharedArrayBuffer(picture.width * picture.height * 4));
      pixels.set(readFileSync(path));
      return [[name, { ...picture, pixels }] as const];
    });
    return { ...shader, id: passed!.id, pictures: new Map([...shader.pictures, ...imported]) };
  }

  /** Notes that a shader passed, and then the other notes. */
  async append(passes: (ShaderFile & { path: string; shader: Shader })[], notes: Note[]): Promise<void> {
    if (passes.length + notes.length === 0) return;
    await mkdir(this.folder, { recursive: true });
    const lines: string[] = [];
    for (const { file, vertexFile, path, shader } of passes) {
      const { id, source, vertex, kind, description, categories, presets } = shader;
      const parameters = shader.parameters.map(({ name }) => ({ name }));
      const body: Body = { source, vertex, pictures: [] };
      const pixelFiles: string[] = [];
      for (const { name } of shader.imports) {
        const picture = shader.pictures.get(name);
        if (!picture) continue;
        const { pixels, ...rest } = picture;
        body.pictures.push({ name, ...rest });
        pixelFiles.push(await this.keepPixels(pixels));
      }
      const summary = { kind, description, categories, presets, parameters };
      lines.push(lineOf({ file, passed: { file, vertexFile, path, id, summary, pixelFiles } }, body));
    }
    for (const note of notes) lines.push(lineOf(note));
    await appendFile(this.pathOf(LOG), `\n${lines.join('')}`, { flush: true });
  }

  /** Keeps only these lines and their pictures, if that frees enough to be worth it. */
  compact(all: Line[], kept: Line[]): void {
    if (!existsSync(this.folder)) return;
    const needed = new Set([LOG, ...kept.flatMap(({ passed }) => passed?.pixelFiles ?? [])]);
    for (const name of readdirSync(this.folder)) if (!needed.has(name)) rmSync(this.pathOf(name));
    const size = (lines: Line[]) => lines.reduce((sum, { bytes }) => sum + bytes.length, 0);
    if (size(all) - size(kept) < TOLERATED_WASTE_BYTES) return;
    writeFileSync(this.pathOf('new'), Buffer.concat(kept.map(({ bytes }) => bytes)), { flush: true });
    renameSync(this.pathOf('new'), this.pathOf(LOG));
  }

  private async keepPixels(pixels: Uint8Array): Promise<string> {
    const name = `${createHash('sha256').update(pixels).digest('hex').slice(0, 16)}.rgba`;
    if (existsSync(this.pathOf(name))) return name;
    await writeFile(this.pathOf('new'), pixels, { flush: true });
    await rename(this.pathOf('new'), this.pathOf(name));
    return name;
  }

  private pathOf(name: string): string {
    return join(this.folder, name);
  }
}

function lineOf(note: Note, body?: Body): string {
  return `${JSON.stringify(note)}\t${JSON.stringify(body ?? null)}\t\n`;
}
