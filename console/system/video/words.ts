import type { VideoHealth, VideoOutput } from '../../../engine/video-outputs/schema.ts';
import { counted, dotted } from '../../ui/words.ts';

export const KINDS: Record<VideoOutput['kind'], { label: string; use: string }> = {
  page: { label: 'Screen', use: 'A page to open full screen, for HDMI or a projector.' },
  mjpeg: { label: 'MJPEG', use: 'An address for OBS or VLC to open.' },
  file: {
    label: 'Recording',
    use: 'An MP4 file on the engine’s machine. It records while it is switched on.',
  },
  stream: { label: 'Stream', use: 'H.264, sent to one address while it is switched on.' },
};

export const videoCounts = ({ viewers, framesSent, framesDropped, restarts }: VideoHealth) =>
  dotted(
    viewers && counted(viewers, 'viewer'),
    framesSent && counted(framesSent, 'frame'),
    framesDropped && `${framesDropped.toLocaleString('en')} dropped`,
    restarts && counted(restarts, 'restart'),
  );
