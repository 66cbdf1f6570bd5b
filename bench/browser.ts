import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium, type Browser } from 'playwright-core';

/** The browser that `CHROMIUM` names, or a `preferred` command, or the system's Chromium, or else Google Chrome. */
export function launchBrowser(args: string[] = [], preferred: string[] = []): Promise<Browser> {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const found = [...preferred, 'chromium', 'chromium-browser'].flatMap((name) =>
    folders.map((folder) => join(folder, name)),
  );
  const executablePath = process.env.CHROMIUM ?? found.find(existsSync);
  return chromium.launch({
    ...(executablePath ? { executablePath } : { channel: 'chrome' }),
    // Emulating a GPU costs more than drawing without one.
    args: ['--disable-gpu', '--disable-quic', ...args],
  });
}
