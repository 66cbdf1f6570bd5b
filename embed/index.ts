import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { z } from 'zod';
import type { InputOf, OperationName, OutputOf, WriteOptions } from '../api/client/types.ts';
import type { LogEntry } from '../api/contract/monitor.ts';
import { SCOPES } from '../api/contract/operation.ts';
import { MAX_PICTURE_WIDTH, MAX_WAIT_SECONDS } from '../api/contract/picture.ts';
import { blindLookOf } from '../api/handlers/previews.ts';
import { Log } from '../api/monitor/log.ts';
import type { Caller } from '../api/wrapper/caller.ts';
import { startEngine } from '../cli/engine.ts';
import { cueNumberSchema } from '../engine/cues/schema.ts';
import { lookInputSchema } from '../engine/looks/schema.ts';
import { Refusal } from '../engine/refusal.ts';
import { parseOrRefuse } from '../engine/validate.ts';

export { Refusal };

const MOST_PIXELS = 100_000_000;
const HOST: Caller = { surface: 'embedded', name: 'local', scopes: SCOPES };

const optionsSchema = z.strictObject({
  /** The data folder. Without one, a temporary folder is used and removed at the end. */
  data: z.string().min(1).optional(),
  /** Also serves the API and the console on 127.0.0.1. 0 takes a free port. */
  port: z.int().min(0).max(65_535).optional(),
  /** Renders on the CPU even if there is a GPU. */
  software: z.boolean().default(false),
  onLog: z.custom<(entry: LogEntry) => void>((value) => typeof value === 'function').optional(),
});

const width = z.int().min(1).max(MAX_PICTURE_WIDTH).default(MAX_PICTURE_WIDTH);
const frameSchema = z.strictObject({ width, settle: z.boolean().default(true) });
const renderSchema = z.strictObject({
  cue: cueNumberSchema.optional(),
  contents: lookInputSchema.optional(),
  /** The moments, from the look's start. */
  seconds: z
    .array(z.number().min(0).max(3600))
    .min(1)
    .max(1000)
    .refine((all) => all.every((each, at) => each >= (all[at - 1] ?? 0)), 'must be in ascending order'),
  width,
});

/** RGBA, from the top row. */
export interface Frame {
  width: number;
  height: number;
  pixels: Uint8Array;
}

/** Every method rejects with a `Refusal`, and then nothing has changed. */
export interface Ledloom {
  /** Of the API and the console, if they are served. */
  url: string | undefined;
  /** Any operation of the API. */
  call<Name extends OperationName>(
    name: Name,
    input?: InputOf<Name>,
    options?: WriteOptions,
  ): Promise<OutputOf<Name>>;
  /** The live picture, by default once its fades have ended. */
  frame(options?: z.input<typeof frameSchema>): Promise<Frame & { settling: boolean }>;
  /** Moments of a cue or look, without touching the output. */
  render(options: z.input<typeof renderSchema>): Promise<Frame[]>;
  /** Turns the lights dark and stops every thread, so that the program can end. */
  close(): Promise<void>;
}

/** Runs the engine inside this process. */
export async function startLedloom(options: z.input<typeof optionsSchema> = {}): Promise<Ledloom> {
  const { data: given, onLog = () => {}, ...rest } = parse(optionsSchema, options);
  const data = given ?? mkdtempSync(join(tmpdir(), 'ledloom-'));
  const tidy = () => given ?? rmSync(data, { recursive: true, force: true });
  const engine = await startEngine({
    ...rest,
    data,
    host: '127.0.0.1',
    demo: false,
    mcp: false,
    log: new Log(onLog),
  }).catch((error: unknown) => {
    tidy();
    throw error;
  });
  let closing: Promise<void> | undefined;
  function api() {
    if (closing) throw new Refusal('NO_SHOW_OPEN', 'The engine has been closed.', 'Start another.');
    return engine.api;
  }

  return {
    url: engine.url,
    call: async (name, input, { dryRun, ifMatch } = {}) =>
      (await api().call(name, input ?? {}, { dryRun, ifMatch, caller: HOST })).data as OutputOf<typeof name>,
    async frame(input = {}) {
      const { settle, ...size } = parse(frameSchema, input);
      const { remainingSeconds: _, ...frame } = await api().renderer.preview({
        ...size,
        waitSeconds: settle ? MAX_WAIT_SECONDS : 0,
      });
      return frame;
    },
    async render(input) {
      const { cue, contents, seconds, width } = parse(renderSchema, input);
      const look = blindLookOf(api().store.state, cue, contents);
      const { canvas } = look;
      if (
        (seconds.length * Math.min(width, canvas.width) ** 2 * canvas.height) / canvas.width >
        MOST_PIXELS
      ) {
        throw new Refusal(
          'LIMIT_EXCEEDED',
          'Those frames have over 100 million pixels.',
          'Ask for fewer at a time.',
        );
      }
      return api().renderer.previewLook({ ...look, width, moments: seconds });
    },
    close: () => (closing ??= engine.close().finally(tidy)),
  };
}

function parse<Value>(schema: z.ZodType<Value> & { shape: object }, input: unknown): Value {
  return parseOrRefuse(schema, input, `The options are ${Object.keys(schema.shape).join(', ')}.`);
}
