import { Activity, Cable, Layers, Play } from 'lucide-react';
import { useEffect, useState } from 'react';
import { performSections } from '../perform/sections.ts';
import type { Section } from './section.ts';

export const VIEWS = [
  { id: 'perform', label: 'Perform', icon: Play },
  { id: 'design', label: 'Design', icon: Layers },
  { id: 'rig', label: 'Rig', icon: Cable },
  { id: 'system', label: 'System', icon: Activity },
] as const;

export type View = (typeof VIEWS)[number];

/** Perform has this long to itself. The other views are then fetched, so that they open with the engine away too. */
const HEAD_START_MS = 1500;

/** Tried once, since Vite would not fetch the styles a second time. */
let loading: Promise<typeof import('./all-sections.ts')> | undefined;

/** A view's sections: none until they have loaded, and one that fails if they could not be. */
export function useSections({ id }: View): readonly Section[] {
  const [loaded, setLoaded] = useState<Record<View['id'], readonly Section[]> | Error>();
  const isPerform = id === 'perform';
  useEffect(() => {
    const load = () =>
      (loading ??= import('./all-sections.ts')).then(({ SECTIONS }) => setLoaded(SECTIONS), setLoaded);
    const timer = setTimeout(() => void load(), isPerform ? HEAD_START_MS : 0);
    return () => clearTimeout(timer);
  }, [isPerform]);
  if (isPerform) return performSections;
  return loaded instanceof Error ? [failing(loaded)] : (loaded?.[id] ?? []);
}

function failing(error: Error): Section {
  const Page = () => {
    throw error;
  };
  return { id: 'failed', label: 'Failed', Page };
}
