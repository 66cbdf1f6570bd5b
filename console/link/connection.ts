import { replaceEqualDeep } from '@tanstack/react-query';
import { create } from 'zustand';
import { createClient, type ApiError } from '../../api/client/client.ts';
import { EngineSocket, type Frame } from '../../api/client/socket.ts';
import type { LiveState } from '../../api/contract/socket.ts';
import { refreshAllReads, refreshReadsOf } from './cache.ts';

interface Connection {
  state: 'connecting' | 'open' | 'lost' | 'needs-token';
  caller?: { name: string; scopes: readonly string[]; version: string };
  /** The version that served this page. */
  firstVersion?: string;
  live?: LiveState;
  /** When `live` arrived, on the clock of `performance.now()`. Its countdowns run from then. */
  liveAt: number;
  showMode: boolean;
  showRunning: string | null;
}

export const useConnection = create<Connection>(() => ({
  state: 'connecting',
  liveAt: 0,
  showMode: false,
  showRunning: null,
}));

const engine = { url: location.origin, surface: 'console' } as const;
export const client = createClient(engine);

export const frameListeners = new Set<(frame: Frame) => void>();
/** For messages that are no calls, such as audio. */
export const refusalListeners = new Set<(why: ApiError) => void>();

export const socket = new EngineSocket({
  ...engine,
  onOpen(caller) {
    const { state, firstVersion = caller.version } = useConnection.getState();
    useConnection.setState({ state: 'open', caller, firstVersion });
    if (state !== 'connecting') refreshAllReads();
  },
  onLost: ({ code }) => useConnection.setState({ state: code === 'UNAUTHORIZED' ? 'needs-token' : 'lost' }),
  onChange({ live, resources, showMode, showRunning }) {
    useConnection.setState((last) => ({
      live: replaceEqualDeep(last.live, live),
      liveAt: performance.now(),
      showMode,
      showRunning,
    }));
    refreshReadsOf(resources);
  },
  onFrame: (frame) => frameListeners.forEach((listener) => listener(frame)),
  onRefused: (why) => refusalListeners.forEach((listener) => listener(why)),
});

/**
 * A part of what `get_live_state` gives, kept current. Parts that did not change keep their identity, so `select`
 * should pick one and build nothing. No view is shown before the first has arrived.
 */
export function useLive<Part>(select: (live: LiveState) => Part): Part {
  return useConnection(({ live }) => select(live!));
}

/** The same, for an event handler. */
export const liveNow = (): LiveState => useConnection.getState().live!;
