import type { Browser } from 'playwright-core';
import { afterAll, afterEach, expect } from 'vitest';
import { launchBrowser } from '../../bench/browser.ts';

/** It draws no window around its pages, which saves a third of the time. */
const LIGHT_BROWSER = 'chromium-headless-shell';
const DESKTOP = { viewport: { width: 1440, height: 900 } };
const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

/**
 * Call it at the top of a test file. `open(engine, '#/rig')` gives a page that is closed after the test, which fails
 * if the page threw, broke its content policy or asked another host for anything.
 */
export function consoleBrowser(args: string[] = []) {
  let browser: Promise<Browser> | undefined;
  const faults: string[] = [];
  afterEach(async () => {
    for (const context of (await browser)?.contexts() ?? []) await context.close();
    expect(faults.splice(0)).toEqual([]);
  });
  afterAll(async () => (await browser)?.close());

  return async function open(
    { url }: { url: string },
    route = '',
    { phone = false, before = () => {}, expectedErrors = /(?!)/ } = {},
  ) {
    const context = await (
      await (browser ??= launchBrowser(args, [LIGHT_BROWSER]))
    ).newContext(phone ? PHONE : DESKTOP);
    context.setDefaultTimeout(20_000);
    await context.addInitScript(before);
    const page = await context.newPage();
    const note = (error) => expectedErrors.test(error) || faults.push(error);
    page.on('pageerror', (error) => note(String(error.stack)));
    page.on('console', (message) => {
      // The browser logs every refusal and lost socket too.
      const isNetwork = /^(Failed to load resource|WebSocket connection)/.test(message.text());
      if (message.type() === 'error' && !isNetwork) note(message.text());
    });
    page.on('request', (request) => {
      if (![url, 'blob:', 'data:'].some((own) => request.url().startsWith(own))) faults.push(request.url());
    });
    await page.goto(`${url}/${route}`);
    return page;
  };
}

/** `await eventually(() => engine.call('get_canvas')).toMatchObject({ width: 64 })` */
export const eventually = (read: () => unknown) => expect.poll(read, { timeout: 20_000, interval: 50 });
