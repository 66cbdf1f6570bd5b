import { page } from './page.ts';

const STYLE = `
  :root { color-scheme: dark; font: 15px/1.5 system-ui, sans-serif; background: #101114; color: #9aa0ab }
  body { margin: 0 auto; padding: 24px; max-width: 1100px }
  h1 { margin: 0 0 16px; font-size: 18px; color: #f2f3f5 }
  a { color: inherit }
  canvas { display: block; width: 100%; max-height: 78vh; object-fit: contain; object-position: left;
    image-rendering: pixelated }
  .lost canvas { opacity: 0.25 }
  .lost #status, #warnings { color: #ffb454; white-space: pre-line }
`;

const SCRIPT = `
  const picture = document.querySelector('canvas');
  const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  const say = (id, text) => (document.getElementById(id).textContent = text);
  let width = 512;

  async function get(path) {
    const response = await fetch('/api/v1' + path);
    if (!response.ok) throw new Error((await response.json()).detail);
    return response;
  }

  async function showPicture() {
    const bitmap = await createImageBitmap(await (await get('/preview.png?settle=false&width=' + width)).blob());
    Object.assign(picture, { width: bitmap.width, height: bitmap.height });
    picture.getContext('bitmaprenderer').transferFromImageBitmap(bitmap);
  }

  async function showStatus() {
    const read = async (path) => (await (await get(path)).json()).data;
    const [status, canvas] = await Promise.all([read('/status'), read('/canvas')]);
    width = Math.min(canvas.width, 512);
    const { sent, repeated } = status.frames;
    const size = canvas.width + ' × ' + canvas.height + ' at ' + canvas.fps + ' fps';
    say('status', [size, status.renderer, sent + ' frames sent, ' + repeated + ' repeated'].join(' · '));
    say('warnings', status.warnings.map((warning) => warning.message).join('\\n'));
  }

  // One request at a time, and none while the tab is hidden, when animation frames stop.
  async function repeat(show, everyMs) {
    for (;;) {
      const due = pause(everyMs);
      try {
        await show();
        document.body.className = '';
      } catch (error) {
        document.body.className = 'lost';
        say('status', 'No picture from the engine (' + error.message + '). Trying again.');
        await pause(1000);
      }
      await due;
      await new Promise(requestAnimationFrame);
    }
  }
  repeat(showStatus, 1000);
  repeat(showPicture, 30);
`;

export const WATCH_PAGE = page({
  title: 'Ledloom',
  style: STYLE,
  script: SCRIPT,
  body: `<h1>Ledloom</h1>
<canvas role="img" aria-label="The live picture"></canvas>
<p id="status">Connecting</p>
<p id="warnings"></p>
<p>The API is under /api/v1. <a href="/docs">Read about it and try it</a>.</p>`,
});
