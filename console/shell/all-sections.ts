import { designSections } from '../design/sections.ts';
import { performSections } from '../perform/sections.ts';
import { rigSections } from '../rig/sections.ts';
import { systemSections } from '../system/sections.ts';
import type { Section } from './section.ts';
import type { View } from './views.ts';

export const SECTIONS: Record<View['id'], readonly Section[]> = {
  perform: performSections,
  design: designSections,
  rig: rigSections,
  system: systemSections,
};
