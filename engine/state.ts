import type { Library } from './content/library.ts';
import { type ControllerSetUp, NO_CONTROLLERS } from './controllers/schema.ts';
import { BLANK_TYPE_LIBRARY, type TypeLibrary } from './fixture-types/schema.ts';
import { emptyHistory, type History } from './history/history.ts';
import type { Macros } from './jobs/schema.ts';
import { BLANK_LIVE, type Live } from './live/schema.ts';
import { BLANK_RIG, type Rig } from './rig/schema.ts';
import { BLANK_SCHEDULE, type Schedule } from './schedule/schema.ts';
import { DEFAULT_SETTINGS, type Settings } from './settings/schema.ts';
import { FIRST_SHELF, type Shelf } from './shelf/shelf.ts';
import { BLANK_SHOW, type Show } from './show/schema.ts';

/**
 * All that the engine knows, as immutable plain data. A change makes new objects along its own path and shares
 * the rest: ETags, saving and undo tell what changed by object identity.
 */
export interface State {
  readonly settings: Settings;
  readonly rig: Rig;
  readonly show: Show;
  readonly live: Live;
  readonly schedule: Schedule;
  readonly library: Library;
  readonly typeLibrary: TypeLibrary;
  readonly controllers: ControllerSetUp;
  readonly macros: Macros;
  readonly shelf: Shelf;
  readonly history: History;
  /** Counts the requests to restart the MCP server, which its supervisor follows. It is not stored. */
  readonly mcpServer: { readonly restarts: number };
}

export function blankState(): State {
  return {
    settings: DEFAULT_SETTINGS,
    rig: BLANK_RIG,
    show: BLANK_SHOW,
    live: BLANK_LIVE,
    schedule: BLANK_SCHEDULE,
    library: new Map(),
    typeLibrary: BLANK_TYPE_LIBRARY,
    controllers: NO_CONTROLLERS,
    macros: { macros: [] },
    shelf: FIRST_SHELF,
    history: emptyHistory(),
    mcpServer: { restarts: 0 },
  };
}
