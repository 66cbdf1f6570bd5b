import { AuditFiles } from '../../api/access/audit-files.ts';
import { auditedInput } from '../../api/access/audit-input.ts';
import { AuditLog } from '../../api/access/audit-log.ts';
import { Tokens } from '../../api/access/tokens.ts';
import { LOCAL_NAME, newTokenSchema } from '../../api/contract/access.ts';
import { Failure } from '../arguments.ts';
import { dataFolder } from '../data-folder.ts';
import { printList, warn } from '../print.ts';

export interface TokenFlags {
  data?: string;
  name?: string;
  scopes?: string;
}

export function openTokens({ data }: TokenFlags) {
  const folder = dataFolder(data);
  const log = new AuditLog(new AuditFiles(folder), warn);
  const audit = (operation: string, input: object) =>
    log.record({ surface: 'cli', name: LOCAL_NAME, operation, input: auditedInput(input) });
  return { folder, tokens: new Tokens(folder, warn), audit };
}

/** Only the secret goes to standard output, so that a shell can capture it. */
export async function create(flags: TokenFlags): Promise<void> {
  const scopes = flags.scopes?.toLowerCase().match(/[^\s,]+/g) ?? [];
  const { data: input, error } = newTokenSchema.safeParse({ name: flags.name, scopes });
  if (!input) throw new Failure(`--${String(error.issues[0]!.path[0])}: ${error.issues[0]!.message}`);
  const { folder, tokens, audit } = openTokens(flags);
  const token = tokens.create(input);
  console.log(token.secret);
  console.error(
    `This token holds ${token.scopes.join(', ')} for the engine of ${folder}. It is not shown again.`,
  );
  await audit('create_token', input);
}

export function list(flags: TokenFlags): void {
  printList(openTokens(flags).tokens.list(), ({ name, scopes, created }) => [
    name,
    scopes.join(','),
    created,
  ]);
}

export async function revoke(flags: TokenFlags): Promise<void> {
  if (!flags.name) throw new Failure('Name the token, as in `ledloom token revoke laptop`.');
  const { tokens, audit } = openTokens(flags);
  const { name } = tokens.named(flags.name.trim().normalize());
  tokens.revoke(name);
  console.error(`"${name}" is revoked.`);
  await audit('revoke_token', { name });
}
