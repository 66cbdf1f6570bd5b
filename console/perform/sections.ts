import type { Section } from '../shell/section.ts';
import { PerformPage } from './page.tsx';

export const performSections: Section[] = [{ id: 'live', label: 'Perform', Page: PerformPage }];
