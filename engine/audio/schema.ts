export const AUDIO_BANDS = ['level', 'bass', 'mid', 'high', 'onset'] as const;
