import { leaveRealTimePriority, ON_LINUX, requestRealTimePriority } from '../../workers/output/linux.ts';
import { type Finding, findingsOf } from './finding.ts';

const { ok, warning } = findingsOf('real time');

/** Asks for it as the output thread does, and gives it back. */
export function checkRealTime(): Finding[] {
  if (!ON_LINUX) return [];
  if (!requestRealTimePriority())
    return [
      warning(
        'Real-time priority is refused here, so other busy programs can make frames late.',
        'The systemd unit grants it. For a login, add "USER - rtprio 1" to /etc/security/limits.conf.',
      ),
    ];
  leaveRealTimePriority();
  return [ok('The output thread can have real-time priority.')];
}
