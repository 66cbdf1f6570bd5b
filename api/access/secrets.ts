import { createHash, randomBytes } from 'node:crypto';

export const HIDDEN = '[hidden]';
const ID_LENGTH = 16;
const WHOLE_SECRET = /^ledloom_([\da-f]{16})_[\da-f]{48}$/;

/** A secret is 192 random bits, so a fast hash without salt is enough. */
export function hashOf(text: string): string {
  return createHash('sha256').update(text).digest('hex');
}

/** Names that differ only in letter case are one token. */
export function idOfName(name: string): string {
  return hashOf(name.toLowerCase()).slice(0, ID_LENGTH);
}

export function newSecret(name: string): string {
  return `ledloom_${idOfName(name)}_${randomBytes(24).toString('hex')}`;
}

export function idInSecret(secret: string): string | undefined {
  return WHOLE_SECRET.exec(secret)?.[1];
}

/** What a browser keeps in its cookie. It outlasts a restart, and gives no way back to the token. */
export function sessionSecretOf(secret: string): string {
  return `ledloom_${idInSecret(secret)}_${hashOf(`session ${secret}`).slice(0, 48)}`;
}

/** Hides tokens, even cut ones, the user and password of a URL, and keys in its query. */
export function withoutSecrets(text: string): string {
  return text.replace(
    /ledloom_[\da-f]{16}_[\da-f]*|(?<=:\/\/)[^\s/]{1,1000}(?=@)|(?<=[?&]\w{0,20}(?:pass\w{0,6}|pwd|token|key|secret)=)[^\s&]+/gi,
    HIDDEN,
  );
}

export function hideIfSecret(field: string, value: unknown): unknown {
  return typeof value === 'string' && /(secret|token|password|passphrase|key)$/i.test(field) ? HIDDEN : value;
}
