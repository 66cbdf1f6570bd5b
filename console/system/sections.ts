import type { Section } from '../shell/section.ts';
import { AccessPage } from './access/page.tsx';
import { AgentsPage } from './agents/page.tsx';
import { HealthPage } from './health/page.tsx';
import { JobsPage } from './jobs/page.tsx';
import { LogPage } from './log/page.tsx';
import { SchedulePage } from './schedule/page.tsx';
import { SettingsPage } from './settings/page.tsx';
import { ShowsPage } from './shows/page.tsx';
import { VideoPage } from './video/page.tsx';

export const systemSections: Section[] = [
  { id: 'health', label: 'Health', Page: HealthPage },
  { id: 'log', label: 'Log', Page: LogPage },
  { id: 'shows', label: 'Shows', Page: ShowsPage },
  { id: 'schedule', label: 'Schedule', Page: SchedulePage },
  { id: 'jobs', label: 'Jobs', Page: JobsPage },
  { id: 'video', label: 'Video', Page: VideoPage },
  { id: 'agents', label: 'Agents', Page: AgentsPage },
  { id: 'access', label: 'Access', Page: AccessPage },
  { id: 'settings', label: 'Settings', Page: SettingsPage },
];
