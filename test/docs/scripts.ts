/** `ledloom serve` never returns. It gets a network and a folder of its own, and is stopped once frames flow. */
const SERVE = `ledloom() {
  if [ "$1" != serve ]; then command ledloom "$@"; return; fi
  XDG_DATA_HOME=$(mktemp -dp .) timeout 60 unshare -n sh -ec '
    ip link set lo up
    ledloom "$@" &
    until curl 127.0.0.1:8080/api/v1/health; do kill -0 $!; sleep 0.2; done
    kill $!; wait $!' sh "$@"
}`;

const feed = (command: string, text: string) => `${command} <<'END'\n${text}\nEND`;
const call = (operation: string, input: unknown) =>
  feed(`ledloom call ${operation} -`, JSON.stringify(input));
const node = (program: string) => feed('node --input-type=module', program);

/** Messages are taken in order, so a refusal comes before the result of a call that follows. */
const overSocket = (message: string) => `import WebSocket from 'ws';
  const socket = new WebSocket('ws://127.0.0.1:8080/api/v1/ws');
  socket.on('open', () => {
    socket.send(${JSON.stringify(message)});
    socket.send('{"type": "call", "id": "last", "operation": "update_canvas", "input": {}, "dryRun": true}');
  });
  socket.on('message', (text) => {
    const { type, id } = JSON.parse(text);
    if (type === 'error') throw new Error(text);
    if (id === 'last') socket.close();
  });`;

function scriptOf({ place, language, how: [way, operation, field], code }) {
  if (language === 'sh') return code;
  if (language === 'js') return node(code);
  if (language === 'glsl') return call('create_shader', { name: place.replace(/\W/g, ' '), source: code });
  if (way === 'socket') return node(overSocket(code));
  if (way === 'to') return call(operation, field ? { [field]: JSON.parse(code) } : JSON.parse(code));
  throw new Error(`${place} does not say how it is run: see docs/contributing.md`);
}

/** One shell session, in which later examples see the variables of earlier ones. */
export function sessionOf(examples) {
  const steps = examples.map(
    (example) => `trap 'echo "${example.place} failed at: $BASH_COMMAND"' ERR\n${scriptOf(example)}`,
  );
  return [SERVE, 'set -E', ...steps].join('\n');
}

/** The lines that programs say they print. */
export const promisesOf = (examples) =>
  examples.flatMap(({ code }) =>
    [...code.matchAll(/console\.log\(.*\); \/\/ (.*)/g)].map(([, line]) => line),
  );
