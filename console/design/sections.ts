import type { Section } from '../shell/section.ts';

export const designSections: Section[] = [];
