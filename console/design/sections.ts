import type { Section } from '../shell/section.ts';
import { Look } from './look/look.tsx';

export const designSections: Section[] = [
  { id: 'look', label: 'Look', Page: Look },
];
