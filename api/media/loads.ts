import type { Load } from '../../engine/media/schema.ts';
import { planOf } from '../../engine/plan/plan-of.ts';
import { feedsOf } from '../../engine/playback/feeds.ts';
import type { State } from '../../engine/state.ts';
import type { FeedReports } from '../../workers/render/contract.ts';
import type { Written } from '../handlers/handler.ts';
import type { Change, Store } from '../wrapper/store.ts';

/** Under every client's default timeout. */
const PATIENCE_MS = 8000;

/** Those of a file that has gone are left out, as the look's own warnings tell of it. */
export function faultsOfLiveLook(state: State, reports: Pick<FeedReports, 'faults'>) {
  const feeds = feedsOf(planOf(state).takes[0].look).filter(({ kind }) => kind !== 'missing');
  return feeds.length === 0
    ? []
    : reports.faults.filter((fault) => feeds.some(({ path }) => path === fault.path));
}

/** Holds the reply to a control that has begun a take until its clips play, fail or are cancelled. */
export async function withLoad({ state, result }: Written<unknown>, store: Store, reports: FeedReports) {
  const [take] = planOf(state).takes;
  const feeds = feedsOf(take.look);
  if (feeds.length === 0) return result;
  const paths = [...new Set(feeds.map(({ path }) => path))].join(', ');
  const end = await endOfLoad(take.id, store, reports);
  const faults = end === 'ready' ? faultsOfLiveLook(state, reports) : [];
  const hasFailed = faults.some(({ shows }) => !shows) || feeds.some(({ kind }) => kind === 'missing');
  const news = {
    ready: new Set(faults.map(({ message }) => message)),
    cancelled: [`Loading ${paths} was cancelled, as something else was chosen before it could play.`],
    loading: [`${paths} is still loading, and starts when it can. get_live_state tells how it ends.`],
  }[end];
  const load: Load = end === 'ready' && hasFailed ? 'failed' : end;
  const reply = result as { warnings: string[] };
  return { ...reply, load, warnings: [...reply.warnings, ...news] };
}

function endOfLoad(takeId: number, store: Store, reports: FeedReports) {
  return new Promise<'ready' | 'cancelled' | 'loading'>((resolve) => {
    const finish: typeof resolve = (end) => {
      clearTimeout(timer);
      reports.off('loaded', onLoaded);
      store.off('change', onChange);
      resolve(end);
    };
    const timer = setTimeout(finish, PATIENCE_MS, 'loading').unref();
    const onLoaded = (id: number) => id === takeId && finish('ready');
    const onChange = ({ state }: Change) => state.live.deck.take.id !== takeId && finish('cancelled');
    reports.on('loaded', onLoaded);
    store.on('change', onChange);
  });
}
