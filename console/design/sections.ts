import type { Section } from '../shell/section.ts';
import { ChasesPage } from './chases/page.tsx';
import { Look } from './look/look.tsx';
import { PalettesPage } from './palettes/page.tsx';
import { ShadersPage } from './shaders/page.tsx';
import { TimelinesPage } from './timelines/page.tsx';

export const designSections: Section[] = [
  { id: 'look', label: 'Look', Page: Look },
  { id: 'palettes', label: 'Palettes', Page: PalettesPage },
  { id: 'shaders', label: 'Shaders', Page: ShadersPage },
  { id: 'chases', label: 'Chases', Page: ChasesPage },
  { id: 'timelines', label: 'Timelines', Page: TimelinesPage },
];
