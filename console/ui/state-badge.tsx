import { Badge, type Tone } from './layout.tsx';
import { capitalised } from './words.ts';

const TONES = new Map<string, Tone>([
  ...['running', 'sending', 'listening', 'live', 'done'].map((state) => [state, 'live'] as const),
  ...['starting', 'restarting', 'waiting', 'connecting'].map((state) => [state, 'warn'] as const),
  ...['failing', 'failed', 'lost'].map((state) => [state, 'danger'] as const),
]);

/** The state of an output, an input, a job or a server. */
export function StateBadge({ state }: { state: string | undefined }) {
  return state && <Badge tone={TONES.get(state)}>{capitalised(state)}</Badge>;
}
