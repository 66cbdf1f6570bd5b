import { whyShowRuns } from '../../engine/live/show-running.ts';
import type { State } from '../../engine/state.ts';
import type { Api } from '../api.ts';
import type { Change, LiveState, ServerMessage } from '../contract/socket.ts';
import { ENGINE } from '../wrapper/caller.ts';
import type { Tagged } from '../wrapper/etags.ts';
import type { Peer } from './peer.ts';

const GAP_MS = 33;
const MOST_CAUSES = 10;
/** The parts whose fields are read by separate operations. */
const SPLIT_PARTS = ['rig', 'show'];

interface Seen {
  state: Tagged;
  settling: boolean;
}

/**
 * Tells clients what has changed: at once after a quiet spell, and 30 times a second under a moving fader. A client
 * that is behind is skipped, and later told the difference from the last state that it saw.
 */
export class ChangeFeed {
  private readonly seen = new Map<Peer, Seen | undefined>();
  private causes: Change['causes'] = [];
  private tokens: object | undefined;
  private timer: NodeJS.Timeout | undefined;
  private due = false;

  constructor(
    private readonly api: Pick<Api, 'store' | 'call' | 'tokens'>,
    private readonly onFault: (error: unknown) => void,
  ) {
    api.store.on('change', ({ operation, caller: { surface, name } }) => {
      if (this.seen.size === 0) return;
      const others = this.causes.filter(
        (cause) => cause.operation !== operation || cause.surface !== surface || cause.name !== name,
      );
      this.causes = [...others, { operation, surface, name }].slice(-MOST_CAUSES);
      this.announce();
    });
  }

  /** Its first message lists no resources, and gives the live state. */
  add(peer: Peer): void {
    this.seen.set(peer, undefined);
    this.tokens = this.api.tokens.list();
    this.announce();
  }

  remove(peer: Peer): void {
    this.seen.delete(peer);
  }

  /** Tokens change outside the store, and outside this process. */
  lookAtTokens(): void {
    if (this.seen.size === 0 || this.tokens === (this.tokens = this.api.tokens.list())) return;
    this.announce();
  }

  private announce(): void {
    this.due = true;
    if (this.timer) return;
    this.due = false;
    this.timer = setTimeout(() => {
      this.timer = undefined;
      if (this.due && this.seen.size > 0) this.announce();
    }, GAP_MS).unref();
    this.send().catch(this.onFault);
  }

  private async send(): Promise<void> {
    const state = { ...this.api.store.state, tokens: this.tokens };
    const causes = this.causes.splice(0);
    const live = (await this.api.call('get_live_state', {}, { caller: ENGINE })).data as LiveState;
    const current = { state, settling: live.settling };
    // The end of a fade changes no state, so it is watched for.
    if (live.settling) this.due = true;

    const textFor = new Map<Seen | undefined, string | undefined>();
    for (const [peer, seen] of this.seen) {
      if (!peer.keepsUp) this.due = true;
      if (!peer.keepsUp || !peer.stillAdmitted()) continue;
      if (!textFor.has(seen)) {
        const resources = seen ? changedResources(seen.state, state) : [];
        const message: ServerMessage = {
          type: 'change',
          resources,
          causes,
          live,
          showMode: state.live.showMode !== null,
          showRunning: whyShowRuns(state) ?? null,
        };
        const news = resources.length > 0 || seen?.settling !== live.settling;
        textFor.set(seen, news ? JSON.stringify(message) : undefined);
      }
      const text = textFor.get(seen);
      if (text) peer.send(text);
      this.seen.set(peer, current);
    }
  }
}

function changedResources(before: State, after: State): string[] {
  const changedIn = (was: object, is: object) =>
    Object.keys(is).filter((key) => Reflect.get(was, key) !== Reflect.get(is, key));
  return (changedIn(before, after) as (keyof State)[]).flatMap((part) =>
    SPLIT_PARTS.includes(part) ? changedIn(before[part], after[part]).map((key) => `${part}.${key}`) : part,
  );
}
