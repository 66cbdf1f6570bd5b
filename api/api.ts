import { resolve } from 'node:path';
import { skipMissedLaps, takeStarted } from '../engine/live/queue.ts';
import { LIBRARY_FOLDER, RECORDINGS_FOLDER } from '../engine/storage/layout.ts';
import type { Storage } from '../engine/storage/storage.ts';
import type { State } from '../engine/state.ts';
import type { Runtime } from '../workers/runtime.ts';
import { VideoOutputs } from '../workers/video/handle.ts';
import { AuditFiles } from './access/audit-files.ts';
import { AuditLog } from './access/audit-log.ts';
import { audited } from './access/audited-call.ts';
import { Tokens } from './access/tokens.ts';
import { AudioInput } from './audio-input.ts';
import type { McpStatus } from './contract/mcp.ts';
import { Controllers } from './controllers/controllers.ts';
import { TimeCodeSource } from './controllers/time-code.ts';
import { Director } from './director.ts';
import { Jobs } from './jobs/jobs.ts';
import { MacroRunner } from './jobs/macros.ts';
import { Reloader } from './library/reloader.ts';
import { Thumbnails } from './library/thumbnails.ts';
import { MediaFolder } from './media/media-folder.ts';
import { CallCounts } from './monitor/call-counts.ts';
import { FrameHistory } from './monitor/frame-history.ts';
import { ScheduleRunner } from './schedule/runner.ts';
import { Timekeeper } from './timekeeper.ts';
import type { Warnings } from './warnings.ts';
import { type Call, createCall } from './wrapper/call.ts';
import { ENGINE } from './wrapper/caller.ts';
import { Store } from './wrapper/store.ts';

export type Api = ReturnType<typeof createApi>;

/** Puts the operation table over a state, a data folder and the workers. */
export function createApi(
  state: State,
  storage: Storage,
  runtime: Runtime,
  warnings: Warnings,
  mcpStatus: () => McpStatus,
) {
  const director = new Director(runtime);
  const store: Store = new Store(state, {
    runtime: { ...runtime, setRig: (compiled) => director.setRig(compiled, store.state) },
    save: (next) => storage.save(next),
    onWarning: warnings.as('storage_warning'),
  });
  store.on('change', (change) => director.follow(change.state));
  const video = new VideoOutputs(runtime.renderer, {
    folder: resolve(storage.folder, RECORDINGS_FOLDER),
    onWarning: warnings.as('video_warning'),
  });
  store.on('change', ({ state: { rig }, changed }) => changed.includes('rig') && video.follow(rig));
  const jobs = new Jobs({
    folder: storage.folder,
    software: runtime.software,
    onWarning: warnings.as('job_warning'),
  });
  const tokens = new Tokens(storage.folder, warnings.as('access_warning'));
  const audit = new AuditLog(new AuditFiles(storage.folder), warnings.as('access_warning'));
  const timeCode = new TimeCodeSource();
  const mediaFolder = new MediaFolder(
    resolve(storage.folder, LIBRARY_FOLDER),
    store,
    runtime.media,
    warnings.as('library_warning'),
  );
  const library = new Reloader(
    storage.library,
    store,
    runtime.renderer.chores,
    warnings.as('library_warning'),
    mediaFolder.notice,
  );
  const controllers = new Controllers({
    ...runtime,
    state: () => store.state,
    cid: storage.identity.cid,
    timeCode,
    call: (...input) => auditedCall(...input),
    onWarning: warnings.as('controller_warning'),
  });
  store.on('change', ({ changed }) => controllers.follow(changed));
  const frameHistory = new FrameHistory(runtime.timing, () => runtime.now());
  const call: Call = createCall(store, {
    ...runtime,
    controllers,
    mediaFolder,
    director,
    library,
    thumbnails: new Thumbnails(runtime),
    video,
    jobs,
    macros: new MacroRunner(
      () => store.state,
      tokens,
      (...input) => auditedCall(...input),
    ),
    tokens,
    audit,
    warnings: () => warnings.list(),
    log: warnings.log,
    frameHistory,
    mcpStatus,
    readShow: (name) => storage.readShow(name),
  });
  const callCounts = new CallCounts();
  const auditedCall = callCounts.counting(audited(call, audit));
  const audio = new AudioInput(runtime, store, auditedCall, storage.library.root);
  const onTakeStarted = (id: number, time: number) =>
    store.control({ operation: 'take_started', caller: ENGINE }, (current) => ({
      state: skipMissedLaps(takeStarted(current, id, time), runtime.now()),
      result: undefined,
    }));
  return {
    store,
    call: controllers.answeringWhenReady(auditedCall),
    audio,
    controllers,
    tokens,
    audit,
    frameHistory,
    callCounts,
    runtime,
    timeCode,
    timekeeper: new Timekeeper(store, timeCode, () => runtime.now()),
    schedule: new ScheduleRunner({ store, call: auditedCall, tokens }, warnings.as('schedule_warning')),
    library,
    video,
    jobs,
    director,
    renderer: runtime.renderer,
    output: runtime.output,
    media: runtime.media,
    onTakeStarted,
  };
}
