import type { Section } from '../shell/section.ts';
import { ImportPage } from './import/import-page.tsx';
import { LayoutPage } from './layout/layout-page.tsx';
import { MonitorPage } from './monitor/monitor-page.tsx';
import { OutputsPage } from './outputs/outputs-page.tsx';
import { PatchPage } from './patch/patch-page.tsx';
import { PowerPage } from './power/power-page.tsx';
import { SetupPage } from './setup/setup-page.tsx';

export const rigSections: Section[] = [
  { id: 'layout', label: 'Layout', Page: LayoutPage },
  { id: 'patch', label: 'Patch', Page: PatchPage },
  { id: 'outputs', label: 'Outputs', Page: OutputsPage },
  { id: 'monitor', label: 'Monitor', Page: MonitorPage },
  { id: 'power', label: 'Power', Page: PowerPage },
  { id: 'import', label: 'Import', Page: ImportPage },
  { id: 'setup', label: 'Set-up', Page: SetupPage },
];
