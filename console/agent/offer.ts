import { usePreferences } from '../link/preferences.ts';

export interface PageTool {
  name: string;
  description: string;
  inputSchema: object;
  annotations: { readOnlyHint: boolean; untrustedContentHint: boolean };
  execute: (input: Record<string, unknown>) => Promise<unknown>;
}

/** WebMCP, which a browser has only on HTTPS pages and on its own machine. */
export const { modelContext } = document as {
  modelContext?: { registerTool(tool: PageTool, options: { signal: AbortSignal }): Promise<void> };
};

/** Keeps the page's tools on offer to the browser's agent while the operator allows it. */
export function offerToolsToAgent(): void {
  if (!modelContext) return;
  let offer: AbortController | undefined;
  async function follow() {
    if (usePreferences.getState().offersTools === (offer !== undefined)) return;
    offer?.abort();
    offer = offer ? undefined : new AbortController();
    if (!offer) return;
    const { signal } = offer;
    const { PAGE_TOOLS } = await import('./tools.ts');
    for (const tool of PAGE_TOOLS) if (!signal.aborted) await modelContext?.registerTool(tool, { signal });
  }
  usePreferences.subscribe(() => void follow());
  // The switch holds for every tab.
  addEventListener('storage', () => void usePreferences.persist.rehydrate());
  void follow();
}
