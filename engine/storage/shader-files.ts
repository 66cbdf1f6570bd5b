import { type Dirent, readdirSync } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { type ShaderFile, withoutEnding } from '../content/library.ts';
import { SHADER_ENDING, VERTEX_ENDING } from '../content/schema.ts';
import { MAX_SOURCE_LENGTH } from '../content/schema.ts';
import { parseShader, withPictures } from '../formats/isf/header.ts';
import { shaderRejected } from '../formats/isf/rejection.ts';
import type { Shader, SuppliedImage } from '../formats/isf/shader.ts';
import { isChannel } from '../formats/isf/stand-ins.ts';
import { messageOf } from '../refusal.ts';
import { realPathInside } from './confine.ts';

const LARGEST_PICTURE_BYTES = 32_000_000;
const MOST_IMPORTED_PIXELS = 4096 * 4096;

export type DecodePicture = (files: Uint8Array[]) => Promise<SuppliedImage>;

/**
 * The shader files at or below `root`, and the folders that were read.
 * Hidden names and links to folders are passed over.
 */
export function findShaderFiles(root: string, deep = true) {
  const shaders: ShaderFile[] = [];
  const folders = [''];
  for (const current of folders) {
    const entries = entriesOf(join(root, current)).filter(({ name }) => !name.startsWith('.'));
    const inRoot = (name: string) => (current ? `${current}/${name}` : name);
    const files = entries.flatMap((entry) => (entry.isDirectory() ? [] : inRoot(entry.name))).sort();
    const vertexFiles = new Map(
      files.filter((file) => VERTEX_ENDING.test(file)).map((file) => [file.replace(VERTEX_ENDING, ''), file]),
    );
    for (const file of files) {
      if (SHADER_ENDING.test(file)) shaders.push({ file, vertexFile: vertexFiles.get(withoutEnding(file)) });
    }
    if (deep) for (const entry of entries) if (entry.isDirectory()) folders.push(inRoot(entry.name));
  }
  return { shaders, folders };
}

/** A folder may go while it is being read, and a drive's own folders may be closed to its users. */
function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch (error) {
    if (['ENOENT', 'ENOTDIR', 'EACCES', 'EPERM'].includes((error as NodeJS.ErrnoException).code!)) return [];
    throw error;
  }
}

/** Without its imported pictures. */
export async function readShader(root: string, { file, vertexFile }: ShaderFile): Promise<Shader> {
  const text = async (name: string) => String(await readWithin(root, name, MAX_SOURCE_LENGTH));
  return parseShader(await text(file), vertexFile && (await text(vertexFile)));
}

/** Where a shader in `file` finds a picture that it imports. */
export function importedFile(file: string, path: string): string {
  const portable = path.replaceAll('\\', '/');
  return posix.isAbsolute(portable) ? portable : posix.join(posix.dirname(file), portable);
}

/** Shaders are often passed around without their pictures, so one that is not there keeps its stand-in. */
export async function withImports(root: string, file: string, shader: Shader, decode: DecodePicture) {
  const pictures = new Map<string, SuppliedImage>();
  const warnings: string[] = [];
  let pixelCount = 0;
  for (const { name, paths } of shader.imports) {
    try {
      const files = paths.map((path) => readWithin(root, importedFile(file, path), LARGEST_PICTURE_BYTES));
      const picture = await decode(await Promise.all(files));
      pixelCount += picture.width * picture.height;
      if (pixelCount > MOST_IMPORTED_PIXELS)
        throw new Error("A shader's pictures may hold 4096 × 4096 pixels in all.");
      // Shared, so that a plan reaches the render thread without a copy of them.
      const pixels = new Uint8Array(new SharedArrayBuffer(picture.pixels.length));
      pixels.set(picture.pixels);
      pictures.set(name, { ...picture, pixels, tiles: isChannel(name) });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ENOENT')
        throw shaderRejected(`The picture ${paths[0]} cannot be used. ${messageOf(error)}`);
      warnings.push(`The picture ${paths[0]} is missing, so a pattern stands in for it.`);
    }
  }
  return { shader: withPictures(shader, pictures), warnings };
}

async function readWithin(root: string, file: string, mostBytes: number): Promise<Buffer> {
  // Told by the name first, so that the answer never says whether something is there.
  if (/^(\.\.)?\//.test(file)) throw shaderRejected('It leads outside the library folder.');
  const path = realPathInside(root, file);
  const stats = await stat(path);
  if (!stats.isFile()) throw shaderRejected(`${file} is not a plain file.`);
  if (stats.size > mostBytes) throw shaderRejected(`${file} is larger than ${mostBytes / 1e6} MB.`);
  return readFile(path);
}
