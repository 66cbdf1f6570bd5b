import type { Section } from '../shell/section.ts';

export const performSections: Section[] = [];
