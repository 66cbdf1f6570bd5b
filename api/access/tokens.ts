import { randomUUID } from 'node:crypto';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { Refusal, notFound } from '../../engine/refusal.ts';
import { decodeDocument, encodeDocument, parseJson } from '../../engine/storage/document.ts';
import { MAX_TOKENS, tokenSchema, type NewToken, type Token } from '../contract/access.ts';
import { SCOPES } from '../contract/operation.ts';
import { hashOf, idInSecret, idOfName, newSecret, sessionSecretOf } from './secrets.ts';

const storedSchema = tokenSchema.extend({ hash: z.string(), sessionHash: z.string() });
type StoredToken = z.infer<typeof storedSchema>;

const publicPart = ({ name, scopes, created }: StoredToken): Token => ({ name, scopes, created });
const identityOf = ({ hash }: StoredToken) => hash.slice(0, 16);

/**
 * The tokens of a data folder, one file each. Nothing is cached and every change is one atomic step, so the engine
 * and `ledloom token` share them without a lock, and a change by either holds from the next request on.
 */
export class Tokens {
  private readonly folder: string;
  private listed: readonly Token[] = [];

  constructor(
    dataFolder: string,
    private readonly onWarning: (message: string) => void,
  ) {
    this.folder = join(dataFolder, 'tokens');
  }

  /** The same array for as long as nothing changes, as ETags go by identity. */
  list(): readonly Token[] {
    const files = fs.existsSync(this.folder) ? fs.readdirSync(this.folder) : [];
    const tokens = files
      .flatMap((file) => /^([\da-f]+)\.json$/.exec(file)?.[1] ?? [])
      .flatMap((id) => this.read(id) ?? [])
      .map(publicPart)
      .sort((a, b) => a.created.localeCompare(b.created));
    return isDeepStrictEqual(tokens, this.listed) ? this.listed : (this.listed = tokens);
  }

  named(name: string): Token {
    const stored = this.read(idOfName(name));
    if (stored) return publicPart(stored);
    throw notFound('name', 'There is no token of that name.', 'List the tokens to see their names.');
  }

  /** `id` tells this token from an earlier one of the same name. */
  verify(secret: string, kind: 'hash' | 'sessionHash'): (Token & { id: string }) | undefined {
    const id = idInSecret(secret);
    const stored = id === undefined ? undefined : this.read(id);
    // The time that comparing hashes takes says nothing about the secret.
    if (stored?.[kind] !== hashOf(secret)) return undefined;
    return { ...publicPart(stored), id: identityOf(stored) };
  }

  /** Nothing once that token has been revoked, even if another has taken its name. */
  scopesOf(name: string, id: string): Token['scopes'] | undefined {
    const stored = this.read(idOfName(name));
    return stored && identityOf(stored) === id ? stored.scopes : undefined;
  }

  create({ name, scopes }: NewToken, dryRun = false): Token & { secret?: string } {
    const file = this.fileOf(idOfName(name));
    if (fs.existsSync(file)) {
      const message = `There is already a token named "${name}".`;
      throw new Refusal('CONFLICT', message, 'Revoke it, or give another name.', [{ path: 'name', message }]);
    }
    if (this.list().length >= MAX_TOKENS) {
      throw new Refusal('LIMIT_EXCEEDED', `There can be at most ${MAX_TOKENS} tokens.`, 'Revoke some.');
    }
    const created = new Date().toISOString();
    const token = { name, scopes: SCOPES.filter((scope) => scopes.includes(scope)), created };
    if (dryRun) return token;

    const secret = newSecret(name);
    const stored: StoredToken = {
      ...token,
      hash: hashOf(secret),
      sessionHash: hashOf(sessionSecretOf(secret)),
    };
    this.durably(() => {
      const draft = join(this.folder, `.${randomUUID()}`);
      try {
        fs.writeFileSync(draft, encodeDocument(stored), { flush: true });
        fs.renameSync(draft, file);
      } finally {
        fs.rmSync(draft, { force: true });
      }
    });
    return { ...token, secret };
  }

  revoke(name: string): void {
    this.durably(() => fs.rmSync(this.fileOf(idOfName(name)), { force: true }));
  }

  private fileOf(id: string): string {
    return join(this.folder, `${id}.json`);
  }

  private read(id: string): StoredToken | undefined {
    const file = this.fileOf(id);
    try {
      return decodeDocument(parseJson(fs.readFileSync(file), 'It'), storedSchema, 'It');
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ENOENT') {
        this.onWarning(
          `${file} cannot be read as a token and lets nobody in. Delete it, and make a new token.`,
        );
      }
      return undefined;
    }
  }

  private durably(change: () => void): void {
    try {
      fs.mkdirSync(this.folder, { recursive: true });
      change();
      // Windows cannot sync a folder.
      if (process.platform === 'win32') return;
      const folder = fs.openSync(this.folder, 'r');
      fs.fsyncSync(folder);
      fs.closeSync(folder);
    } catch (error) {
      const detail = `${this.folder} could not be written (${(error as NodeJS.ErrnoException).code}).`;
      throw new Refusal('STORAGE_FAILED', detail, 'Check that it is writable and that its disk has room.');
    }
  }
}
