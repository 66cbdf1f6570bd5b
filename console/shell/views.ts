import { Activity, Cable, Layers, Play, type LucideIcon } from 'lucide-react';
import { designSections } from '../design/sections.ts';
import { performSections } from '../perform/sections.ts';
import { rigSections } from '../rig/sections.ts';
import { systemSections } from '../system/sections.ts';
import type { Section } from './section.ts';

export interface View {
  id: string;
  label: string;
  icon: LucideIcon;
  sections: readonly Section[];
}

export const VIEWS: readonly View[] = [
  { id: 'perform', label: 'Perform', icon: Play, sections: performSections },
  { id: 'design', label: 'Design', icon: Layers, sections: designSections },
  { id: 'rig', label: 'Rig', icon: Cable, sections: rigSections },
  { id: 'system', label: 'System', icon: Activity, sections: systemSections },
];
