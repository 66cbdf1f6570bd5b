import { create } from 'zustand';
import { persist } from 'zustand/middleware';

/** What this browser remembers for itself. */
export const usePreferences = create(
  persist(() => ({ liveView: 'canvas' as 'canvas' | 'rig', offersTools: true }), { name: 'ledloom' }),
);
