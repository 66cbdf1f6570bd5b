import type { z } from 'zod';
import type { Show } from '../../engine/show/schema.ts';
import type { State } from '../../engine/state.ts';
import type { AudioHandle } from '../../workers/audio/handle.ts';
import type { MediaHandle } from '../../workers/media/handle.ts';
import type { OutputHandle } from '../../workers/output/handle.ts';
import type { RenderHandle } from '../../workers/render/contract.ts';
import type { Runtime } from '../../workers/runtime.ts';
import type { VideoOutputs } from '../../workers/video/handle.ts';
import type { AuditLog } from '../access/audit-log.ts';
import type { Tokens } from '../access/tokens.ts';
import type { McpStatus } from '../contract/mcp.ts';
import type { Operation } from '../contract/operation.ts';
import type { Warning } from '../contract/status.ts';
import type { Controllers } from '../controllers/controllers.ts';
import type { Director } from '../director.ts';
import type { Jobs } from '../jobs/jobs.ts';
import type { MacroRunner } from '../jobs/macros.ts';
import type { Reloader } from '../library/reloader.ts';
import type { Thumbnails } from '../library/thumbnails.ts';
import type { MediaFolder } from '../media/media-folder.ts';
import type { FrameHistory } from '../monitor/frame-history.ts';
import type { Log } from '../monitor/log.ts';
import type { Caller } from '../wrapper/caller.ts';

/** What reads and `prepare` steps may use besides the state. */
export interface Services extends Pick<
  Runtime,
  'frames' | 'restarts' | 'makePreview' | 'drawRig' | 'readImport'
> {
  /** The engine's clock, in seconds. */
  now(): number;
  audio: Pick<AudioHandle, 'status' | 'read'>;
  output: Pick<OutputHandle, 'health' | 'listNetworks' | 'discoverNodes'>;
  renderer: Pick<
    RenderHandle,
    | 'name'
    | 'feeds'
    | 'progress'
    | 'preview'
    | 'previewLook'
    | 'audition'
    | 'showing'
    | 'setAside'
    | 'readmit'
  >;
  director: Pick<Director, 'planner' | 'inspect'>;
  library: Pick<Reloader, 'status' | 'refused' | 'withImports'>;
  thumbnails: Thumbnails;
  controllers: Pick<Controllers, 'status' | 'nextTrigger'>;
  media: Pick<MediaHandle, 'inspect' | 'statusOf'>;
  mediaFolder: MediaFolder;
  warnings(): Warning[];
  log: Pick<Log, 'list'>;
  frameHistory: Pick<FrameHistory, 'recent' | 'ages'>;
  video: Pick<VideoOutputs, 'health'>;
  jobs: Jobs;
  macros: MacroRunner;
  tokens: Tokens;
  audit: Pick<AuditLog, 'read'>;
  mcpStatus(): McpStatus;
  /** A stored show that is not open. */
  readShow(name: string): Promise<Show>;
}

/** A write's only view of the world. A write that is run again is given the same values. */
export interface WriteContext {
  /** The engine's clock, in seconds. */
  now: number;
  /** The date and time of day, in ISO 8601. */
  date: string;
  caller: Caller;
  /** A short id that is unique across shows and machines. */
  newId(): string;
  /** From 0 up to 1. */
  random(): number;
}

export interface Written<Result> {
  state: State;
  result: Result;
}

export type Read<Input, Result> = (
  state: State,
  input: Input,
  services: Services,
  caller: Caller,
) => Result | Promise<Result>;

/** Pure: it throws a `Refusal` or returns the next state, and may be run more than once for one call. */
export type Write<Input, Result> = (state: State, input: Input, context: WriteContext) => Written<Result>;

export interface PreparedWrite<Input, Result> {
  prepare(
    state: State,
    input: Input,
    services: Services,
    cancel?: AbortSignal,
  ): Promise<Write<Input, Result>>;
}

/** A write to something outside the state. It cannot be undone or batched, and honours `dryRun` itself. */
export interface DirectWrite<Input, Result> {
  perform(
    input: Input,
    services: Services,
    call: { state: State; caller: Caller; dryRun?: boolean; body?: AsyncIterable<Uint8Array> },
  ): Result | Promise<Result>;
}

export type WriteHandler<Input, Result> =
  Write<Input, Result> | PreparedWrite<Input, Result> | DirectWrite<Input, Result>;

/**
 * A write with slow work first, such as an audition. `prepare` has no side effects and runs outside the write
 * queue, so `apply` may get a newer state: checks against the state belong in `apply`.
 */
export function withPrepare<Input, Result, Prepared>(
  prepare: (state: State, input: Input, services: Services, cancel?: AbortSignal) => Promise<Prepared>,
  apply: (state: State, input: Input, context: WriteContext, prepared: Prepared) => Written<NoInfer<Result>>,
): PreparedWrite<Input, Result> {
  return {
    async prepare(earlierState, earlierInput, services, cancel) {
      const prepared = await prepare(earlierState, earlierInput, services, cancel);
      return (state, input, context) => apply(state, input, context, prepared);
    },
  };
}

type Handler<
  O extends Operation,
  Input = z.output<O['input']>,
  Result = z.output<O['output']>,
> = O['scope'] extends 'read' ? Read<Input, Result> : WriteHandler<Input, Result>;

/** One handler for each operation of a list, by name: `const cueHandlers: Handlers<typeof cueOperations>`. */
export type Handlers<List extends readonly Operation[]> = { [O in List[number] as O['name']]: Handler<O> };
