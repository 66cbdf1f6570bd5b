import { parseSentJson } from '../sent-json.ts';
import { parseXml, type XmlElement } from '../xml.ts';
import { openZip, ZipAllowance, type ZipEntry } from '../zip.ts';

/**
 * A file being imported. Each view of it is made once, when first asked for, and is undefined if the file is of
 * another kind; a broken file of that kind is refused. So readers go by content, whatever the file is called.
 */
export class ImportFile {
  private readonly views: { text?: string; json?: unknown; xml?: XmlElement; zip?: ZipEntry[] } = {};

  constructor(
    /** May be empty, and may have folders in front. */
    readonly name: string,
    readonly bytes: Uint8Array,
    readonly allowance = new ZipAllowance(),
  ) {}

  /** In lower case, without the dot. */
  get extension(): string {
    return extensionOf(this.name);
  }

  /** The name without folders and extension. */
  get stem(): string {
    return this.name
      .split(/[\\/]/)
      .at(-1)!
      .replace(/\.[^.]*$/, '');
  }

  get text(): string {
    return (this.views.text ??= new TextDecoder().decode(this.bytes));
  }

  get json(): unknown {
    return this.startsWith(/^\s*[[{]/) ? (this.views.json ??= parseSentJson(this.bytes, 'This')) : undefined;
  }

  /** The root element. */
  get xml(): XmlElement | undefined {
    return this.startsWith(/^\s*</) ? (this.views.xml ??= parseXml(this.text)) : undefined;
  }

  get zip(): ZipEntry[] | undefined {
    const [p, k, kind = 255] = this.bytes;
    const isZip = p === 0x50 && k === 0x4b && kind <= 7;
    return isZip ? (this.views.zip ??= openZip(this.bytes, this.allowance)) : undefined;
  }

  /** The file of this name at the top of the archive, in any letter case. */
  entry(name: string): ImportFile | undefined {
    const entry = this.zip?.find((each) => each.name.toLowerCase() === name.toLowerCase());
    return entry && this.open(entry);
  }

  open(entry: ZipEntry): ImportFile {
    return new ImportFile(entry.name, entry.read(), this.allowance);
  }

  private startsWith(pattern: RegExp): boolean {
    return pattern.test(new TextDecoder().decode(this.bytes.subarray(0, 1024)));
  }
}

export function extensionOf(name: string): string {
  return /\.([^./\\]+)$/.exec(name)?.[1]?.toLowerCase() ?? '';
}
