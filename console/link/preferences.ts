import { create } from 'zustand';
import { persist } from 'zustand/middleware';

interface Preferences {
  liveView: 'canvas' | 'rig';
  offersTools: boolean;
}

/** What this browser remembers for itself. */
export const usePreferences = create(
  persist((): Preferences => ({ liveView: 'canvas', offersTools: true }), { name: 'ledloom' }),
);
