import { API_PREFIX } from '../contract/operation.ts';
import { FRAME_HEADER_BYTES, HEARTBEAT_MS, SOCKET_PATH } from '../contract/socket.ts';
import { page } from './page.ts';

const STYLE = `
  html, body { margin: 0; height: 100%; overflow: hidden; background: #000; cursor: none }
  canvas { position: fixed; top: 0; left: 0; image-rendering: pixelated }
`;

// The audience sees this page, so it never shows a word: what is wrong goes in the window's title.
const SCRIPT = `
  const id = decodeURIComponent(location.pathname.split('/')[2]);
  const canvas = document.querySelector('canvas');
  const context = canvas.getContext('2d', { alpha: false });
  let output, frame, blackout = false;

  function draw() {
    canvas.hidden = !output || !frame || blackout;
    if (canvas.hidden) return;
    if (canvas.width !== frame.width || canvas.height !== frame.height)
      Object.assign(canvas, { width: frame.width, height: frame.height });
    // In the screen's own pixels, whatever the zoom or the system's scaling.
    canvas.style.width = output.size.width / devicePixelRatio + 'px';
    canvas.style.height = output.size.height / devicePixelRatio + 'px';
    context.putImageData(frame, 0, 0);
  }

  async function readOutput(socket) {
    const response = await fetch('${API_PREFIX}/video-outputs/' + encodeURIComponent(id));
    if (response.status === 401) return location.reload();
    const { data, detail } = await response.json();
    output = data?.enabled && data.kind === 'page' ? data : undefined;
    document.title = output?.name ?? detail ?? data.name + ' is off, or is not a page';
    if (!output) frame = undefined;
    else if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify({ type: 'video', output: id }));
    draw();
  }

  function watch(onLost) {
    const socket = new WebSocket(location.origin.replace('http', 'ws') + '${SOCKET_PATH}');
    let silence;
    const lose = () => {
      clearTimeout(silence);
      socket.onmessage = socket.onclose = null;
      socket.close();
      onLost();
    };
    const heard = () => {
      clearTimeout(silence);
      silence = setTimeout(lose, ${3 * HEARTBEAT_MS});
    };
    heard();
    socket.binaryType = 'arraybuffer';
    socket.onclose = lose;
    socket.onmessage = ({ data }) => {
      heard();
      if (typeof data !== 'string') {
        frame = new ImageData(new Uint8ClampedArray(data, ${FRAME_HEADER_BYTES}), new DataView(data).getUint16(0, true));
        return draw();
      }
      const { type, resources, live } = JSON.parse(data);
      if (type === 'hello' || resources?.some((name) => /^rig.(canvas|videoOutputs)/.test(name)))
        readOutput(socket).catch(lose);
      // Applied here as well, so that it works while rendering hangs.
      if (live && blackout !== (blackout = live.globals.blackout)) draw();
    };
  }

  const stayAwake = () => navigator.wakeLock?.request().catch(() => {});
  stayAwake();
  document.onvisibilitychange = stayAwake;
  document.onclick = () => document.documentElement.requestFullscreen();
  onresize = draw;

  for (;;) {
    await new Promise(watch);
    document.title = 'No connection to the engine';
    frame = undefined;
    draw();
    await new Promise((resolve) => setTimeout(resolve, 500));
    // A socket that is refused does not say why. This finds out whether a token is wanted.
    await Promise.race([readOutput(), new Promise((resolve) => setTimeout(resolve, 1000))]).catch(() => {});
  }
`;

export const VIDEO_PAGE = page({
  title: 'Ledloom',
  style: STYLE,
  script: SCRIPT,
  body: '<canvas role="img" aria-label="The video output" hidden></canvas>',
});
