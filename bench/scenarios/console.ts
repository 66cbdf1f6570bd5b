import { setTimeout as sleep } from 'node:timers/promises';
import type { Browser, Page } from 'playwright-core';
import { launchBrowser } from '../browser.ts';
import { dropShaderFiles, recordCues } from '../ledloom/fill.ts';
import { withLedloom } from '../ledloom/start.ts';
import { runPaced } from '../paced-run.ts';
import { timingFor, type Row, type Scenario } from '../scenario.ts';
import { percentile } from '../statistics.ts';
import { scatteredOverFullHd } from '../workload.ts';

// These run in the page, and so are text: the engine's types know nothing of browsers.
const COUNT_FRAMES = `
  window.framesShown = 0;
  const put = CanvasRenderingContext2D.prototype.putImageData;
  CanvasRenderingContext2D.prototype.putImageData = function (...input) {
    window.framesShown++;
    put.apply(this, input);
  };`;
const USABLE_AT = `(async () => {
  while (!framesShown || !document.querySelector('[aria-label^="Cue 1,"]')) await new Promise(requestAnimationFrame);
  return performance.now();
})()`;
/** Scrolls the longest list at 1,200 pixels a second, and gives the times between the screen's frames. */
const scrollFor = (ms: number) => `(async () => {
  const list = [...document.querySelectorAll('main *')]
    .filter((each) => getComputedStyle(each).overflowY === 'auto')
    .sort((a, b) => b.scrollHeight - a.scrollHeight)[0];
  if (list.scrollHeight < 20000) throw new Error('There is no long list.');
  const gaps = [];
  const start = await new Promise(requestAnimationFrame);
  for (let last = start; last < start + ${ms}; ) {
    const now = await new Promise(requestAnimationFrame);
    list.scrollTop = 1.2 * (now - start);
    gaps.push(now - last);
    last = now;
  }
  return gaps;
})()`;

async function openConsole(browser: Browser, url: string): Promise<{ page: Page; usableMs: number }> {
  // A context of its own has nothing cached.
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.addInitScript(COUNT_FRAMES);
  await page.goto(url, { waitUntil: 'commit' });
  return { page, usableMs: await page.evaluate<number>(USABLE_AT) };
}

async function previewFps(page: Page, ms: number): Promise<number> {
  const read = () => page.evaluate<[number, number]>('[framesShown, performance.now()]');
  await sleep(1000);
  const [frames, start] = await read();
  await sleep(ms);
  const [later, end] = await read();
  return (1000 * (later - frames)) / (end - start);
}

/** The console in Chromium on the engine's own machine, with 2,000 cues, 5,000 shader files and 100,000 LEDs. */
export const consolePage: Scenario = (session) =>
  withLedloom(session, scatteredOverFullHd(100_000), async (setup) => {
    const engine = setup.player;
    await recordCues(engine);
    await dropShaderFiles(engine);
    await engine.play();
    await using browser = await launchBrowser();
    const url = await engine.address();
    const ms = session.quick ? 2000 : 8000;
    const rows: Row[] = [];
    const add = (work: string, unit: string, ledloom: number, target: Row['target'], lost?: Row['lost']) =>
      rows.push({ work: `Console: ${work}`, unit, ledloom, target, lost });

    const usableMs = [];
    for (let round = 0; round < 5; round++) {
      await sleep(1000);
      const opened = await openConsole(browser, url);
      usableMs.push(opened.usableMs);
      await opened.page.close();
    }
    add('to cues and a moving picture, worst of 5', 'ms', Math.max(...usableMs), { under: 1000 });

    const { page } = await openConsole(browser, url);
    for (const view of ['LEDs', 'Canvas']) {
      await page.getByRole('button', { name: view, exact: true }).click();
      add(`preview, ${view}`, 'fps', await previewFps(page, ms), { atLeast: 29.5 });
    }
    for (const [view, list] of [
      ['design', 'content'],
      ['perform', 'cues'],
    ]) {
      await page.goto(`${url}/#/${view}`);
      await sleep(1500);
      const gaps = await page.evaluate<number[]>(scrollFor(ms));
      add(`scrolling the ${list}, p99 between frames`, 'ms', percentile(gaps, 0.99), { under: 34 });
    }

    for (let more = 0; more < 4; more++) await openConsole(browser, url);
    const { figures } = await runPaced(setup, { ...timingFor(session, 20), warmUpSeconds: 3 });
    add(
      'five open, DMX frames repeated',
      '%',
      figures.repeatedPercent,
      { atMost: 0 },
      { ledloom: figures.lost },
    );
    return { rows, details: { usableMs, figures, fpsWithFive: await previewFps(page, ms) } };
  });
