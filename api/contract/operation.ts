import type { z } from 'zod';

export const API_PREFIX = '/api/v1';

export const SCOPES = ['read', 'control', 'configure', 'live'] as const;
export type Scope = (typeof SCOPES)[number];

export type Toolset = 'setup' | 'palettes' | 'live';

type StatePart =
  | 'settings'
  | 'rig'
  | 'show'
  | 'schedule'
  | 'shelf'
  | 'live'
  | 'library'
  | 'typeLibrary'
  | 'controllers'
  | 'macros'
  | 'history';

/** A dotted path to an object or array of the state, such as `show.cues`; or the tokens, which lie outside it. */
export type Resource = StatePart | `${StatePart}.${string}` | 'tokens';

export interface Operation {
  /** Also the OpenAPI operationId, the MCP tool's name and the CLI name. */
  name: string;
  /**
   * Makes it an MCP tool of its own. The list is kept short, so this is for what agents need often; they reach
   * every other operation through `call_api_operation`.
   */
  toolset?: Toolset | readonly Toolset[];
  /** For an agent: what it does, when to use it, and what to call before or after. */
  description: string;
  method: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  /** Under `/api/v1`. A part such as `:id` is the input field of that name. */
  route: `/${string}`;
  /**
   * `read` changes nothing. `control` is a live control: it applies at once and may change only the live state.
   * `configure` is a set-up write: queued, on disk before the reply, and undoable.
   */
  scope: Exclude<Scope, 'live'>;
  /** Path, query and body as one `z.strictObject`. `dryRun` and `ifMatch` are not input: every write has them. */
  input: z.ZodObject<z.ZodRawShape, z.core.$strict>;
  output: z.ZodType;
  /** What the ETag and If-Match cover. Reads and writes of one thing name the same resource. */
  resource?: Resource;
  /** It may delete or overwrite something that the user made. */
  destructive: boolean;
  /** Repeating it with the same input changes nothing more. */
  idempotent: boolean;
  /** The output is `pictureSchema` or extends it. REST sends the PNG, and the other fields as `X-` headers. */
  picture?: true;
  /** The output is a document that may run to many megabytes, so it is encoded with pauses for live controls. */
  bulky?: true;
  /** The output is a `Download`. This second route sends the file itself, and so does the CLI's `--out`. */
  download?: `/${string}`;
  /** The body may be as large as an upload. One that is not JSON arrives in the input field `base64`, or with `stream` unread, as the call's `body`. */
  upload?: true | 'stream';
  /** It starts a look, and its reply waits to tell how loading that ended, in `load` and `warnings`. */
  loads?: true;
}

type Hints = Pick<Operation, 'destructive' | 'idempotent'>;
/** A write must state its hints; those of a read go without saying. */
type Definition = Omit<Operation, keyof Hints> & ({ scope: 'read' } | Hints);

export function defineOperation<const D extends Definition>(definition: D): D & Hints {
  return { destructive: false, idempotent: true, ...definition };
}
