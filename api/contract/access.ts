import { z } from 'zod';
import { listInput, listOf } from './list.ts';
import { SCOPES, defineOperation } from './operation.ts';

export const MAX_TOKENS = 200;
/** Callers without a token, whom no token may pass for in the audit log. */
export const LOCAL_NAME = 'local';
export const ENGINE_NAME = 'engine';

const scopesSchema = z.array(z.enum(SCOPES));

const tokenNameSchema = z
  .string()
  .trim()
  .normalize()
  .min(1)
  .max(60)
  .refine((name) => !/[\p{Cc}\p{Cs}]/u.test(name), 'holds a control character')
  .refine((name) => !/^\.\.?$/.test(name), 'cannot be part of a URL')
  .refine(
    (name) => ![LOCAL_NAME, ENGINE_NAME].includes(name.toLowerCase()),
    'is kept for calls without a token',
  );

export const newTokenSchema = z.strictObject({
  name: tokenNameSchema.describe('Who or what holds it. The audit log shows this name'),
  scopes: scopesSchema.min(1).max(16),
});
export type NewToken = z.infer<typeof newTokenSchema>;

export const tokenSchema = z.object({ name: z.string(), scopes: scopesSchema, created: z.string() });
export type Token = z.infer<typeof tokenSchema>;

const showModeSchema = z.object({
  showMode: z.boolean(),
  showRunning: z.string().nullable().describe('Why changes need the scope "live" now, if they do'),
});

const auditEntrySchema = z.object({
  time: z.string(),
  surface: z.string(),
  name: z.string().describe('The name of the token, or "local"'),
  operation: z.string(),
  input: z.unknown().describe('Shortened, and without secrets'),
  writes: z.record(z.string(), z.int()).optional().describe('What a batch held, by operation'),
  refused: z.string().optional().describe('The error code, if the caller lacked the right'),
  count: z.int().optional().describe('It stands for this many calls, and has the last time and input'),
});
export type AuditEntry = z.infer<typeof auditEntrySchema>;

export const accessOperations = [
  defineOperation({
    name: 'get_access',
    description:
      'Says who the engine takes you for, which scopes you hold, whether a key is required and whether a show is ' +
      'running. Any valid token may call it. Use it after FORBIDDEN or SHOW_RUNNING.',
    method: 'GET',
    route: '/access',
    scope: 'read',
    input: z.strictObject({}),
    output: showModeSchema.extend({
      name: z.string().describe('The name of your token, or "local"'),
      surface: z.string(),
      scopes: scopesSchema,
      keyRequired: z.boolean().describe('Also on this machine. Other machines always need a token'),
    }),
  }),
  defineOperation({
    name: 'set_show_mode',
    description:
      'While show mode is on, clients without the scope "live" can read but change nothing. Whoever switched it ' +
      'on can always switch it off.',
    method: 'PUT',
    route: '/live/show-mode',
    scope: 'control',
    input: z.strictObject({ enabled: z.boolean() }),
    output: showModeSchema,
    resource: 'live',
    destructive: false,
    idempotent: true,
  }),
  defineOperation({
    name: 'list_tokens',
    description: 'Lists the access tokens with their scopes. Their secrets are not kept.',
    method: 'GET',
    route: '/tokens',
    scope: 'read',
    input: z.strictObject(listInput(MAX_TOKENS)),
    output: listOf(tokenSchema),
    resource: 'tokens',
  }),
  defineOperation({
    name: 'create_token',
    description:
      'Makes an access token with some of the scopes that you hold, and gives its secret this once. It cannot ' +
      'be undone or be part of a batch.',
    method: 'POST',
    route: '/tokens',
    scope: 'configure',
    input: newTokenSchema,
    output: tokenSchema.extend({ secret: z.string().optional().describe('A dry run gives none') }),
    resource: 'tokens',
    destructive: false,
    idempotent: false,
  }),
  defineOperation({
    name: 'revoke_token',
    description:
      'Ends a token for good, with its open sockets and browser sessions. You must hold every scope that it has.',
    method: 'DELETE',
    route: '/tokens/:name',
    scope: 'configure',
    input: z.strictObject({ name: tokenNameSchema }),
    output: tokenSchema,
    resource: 'tokens',
    destructive: true,
    idempotent: true,
  }),
  defineOperation({
    name: 'list_audit_log',
    description:
      'Lists who changed or controlled what, the newest first, and what was refused for lack of rights. Search ' +
      'by token name, operation or date.',
    method: 'GET',
    route: '/audit',
    scope: 'read',
    input: z.strictObject({
      ...listInput(50),
      surface: z
        .string()
        .regex(/^[a-z]{1,20}$/)
        .optional()
        .describe('Only what came this way, such as mcp or schedule'),
    }),
    output: listOf(auditEntrySchema),
  }),
];
