import { once } from 'node:events';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { WebSocket } from 'ws';
import { jsonSchemaOf } from '../../api/contract/json-schema.ts';
import { operations } from '../../api/contract/operations.ts';
import { clientMessageSchema, SOCKET_PATH } from '../../api/contract/socket.ts';
import { load } from '../../engine/storage/load.ts';
import { startEngine } from '../support/engine.ts';
import { startReceiver } from '../support/udp-receiver.ts';
import { addWall } from '../support/wall.ts';
import { furnish } from './furnish.ts';
import { Inputs } from './inputs.ts';
import { startLoopback } from './loopback.ts';
import { mutateBytes, mutateJson } from './mutate.ts';
import { Dice, Findings, SCALE, TIMEOUT } from './runs.ts';
import { damageDocuments } from './stored.ts';

let engine, loopback;
beforeAll(async () => void ([engine, loopback] = await Promise.all([startEngine(), startLoopback()])));
afterAll(async () => {
  await engine.close();
  loopback.close();
});

/** These come last in a round, as they take away what the others work on. */
const CLEARS = /^(delete|remove|revoke)_|_show$|^(un|re)do$/;
/** A mutation may ask these for hours of work or gigabytes. */
const COSTLY = /canvas|render|video_output|macro|batch|schedule|mapping/;
/** Show mode would refuse most of what follows, and a low frame rate would make it slow. */
const AFTERWARDS = new Map([
  ['set_show_mode', { enabled: false }],
  ['update_canvas', { fps: 60 }],
]);

/** A URL holds only text, and an empty part of its path would make it another operation's. */
function fitsUrl({ method, route }, input) {
  const inUrl = Object.entries(input).filter(
    ([field]) => /GET|DELETE/.test(method) || route.includes(`:${field}`),
  );
  if (
    inUrl.some(
      ([field, value]) =>
        route.includes(`:${field}`) && /^\.*$/.test(JSON.stringify(value).replaceAll('"', '')),
    )
  )
    return false;
  return inUrl.every(([, value]) => Object(value) !== value && String(value).isWellFormed());
}

function checkProblem(findings, problem, call) {
  if (problem.status >= 500) findings.add(`${call.operation}: ${problem.status} ${problem.detail}`, call);
  else findings.checkMessage(problem.detail, call);
}

async function freshShow(tag) {
  await engine.call('set_show_mode', { enabled: false });
  await engine.call('new_show', { name: tag });
  await furnish(engine, tag);
}

test('damaged documents and show files open, or say what is wrong', TIMEOUT, async () => {
  const [dice, findings] = [new Dice('documents'), new Findings()];
  await freshShow('documents');
  const exported = await engine.call('export_show');
  let imported = 0;
  for (let run = 0; run < 60 * SCALE; run++) {
    const input = { name: `import ${run}`, show: mutateJson(exported, dice) };
    const { status, body } = await engine.send('import_show', input, { dryRun: true });
    if (status === 200) imported++;
    else checkProblem(findings, body, { operation: 'import_show', input });
  }
  const damaged = await damageDocuments(engine.data, 40 * SCALE, dice, findings);
  expect(findings.all).toEqual([]);
  expect([imported, damaged]).not.toContain(0);
});

test('no operation fails on what its schema allows, or nearly allows', TIMEOUT, async ({ annotate }) => {
  const [dice, findings] = [new Dice('operations'), new Findings()];
  const inputs = new Inputs(engine, dice);
  const reached = new Set();

  async function attempt(operation, fullness, mutated) {
    const valid = await inputs.of(operation.name, fullness);
    const input = mutated ? Object(mutateJson(valid, dice)) : valid;
    const call = loopback.pin({ operation: operation.name, input });
    if (!fitsUrl(operation, call.input)) return;
    const dryRun = mutated && COSTLY.test(operation.name);
    const { status, body } = await engine.send(operation.name, call.input, { dryRun });
    if (status !== 200) return checkProblem(findings, body, call);
    reached.add(operation.name);
    if (operation.scope !== 'read') inputs.forget();
    const misfit = body && operation.output.safeParse(body.data).error?.issues[0];
    if (misfit) findings.add(`${operation.name} replied ${misfit.path}: ${misfit.message}`, call);
  }

  for (let round = 0; round < SCALE; round++) {
    await freshShow(`round${round}`);
    const places = new Map(
      operations.map((each, index) => [
        each,
        (round ? dice.below(999) : index) + (CLEARS.test(each.name) ? 1000 : 0),
      ]),
    );
    for (const operation of operations.toSorted((a, b) => places.get(a) - places.get(b))) {
      const tries = Object.keys(operation.input.shape).length > 0 ? [0, 2, 2, 4, 1, 4] : [0];
      for (const [index, fullness] of tries.entries()) await attempt(operation, fullness, index > 3);
      for (let more = 0; more < 12 && !reached.has(operation.name); more++)
        await attempt(operation, more % 5, false);
      if (AFTERWARDS.has(operation.name)) await engine.call(operation.name, AFTERWARDS.get(operation.name));
    }
  }
  const missed = operations.map(({ name }) => name).filter((name) => !reached.has(name));
  await annotate(`${reached.size} of ${operations.length} answered 200. Not: ${missed.join(' ')}`);
  expect(findings.all).toEqual([]);
  expect(reached.size).toBeGreaterThan(operations.length * 0.75);
});

test('every WebSocket message is taken or refused, and the socket stays open', TIMEOUT, async () => {
  const [dice, findings] = [new Dice('socket'), new Findings()];
  const inputs = new Inputs(engine, dice);
  const socket = new WebSocket(engine.url.replace('http', 'ws') + SOCKET_PATH);
  await once(socket, 'open');
  const codes = new Set();
  const answered = new Promise((resolve, reject) => {
    socket.on('close', (code) => reject(new Error(`The socket closed with ${code}`)));
    socket.on('message', (bytes, isBinary) => {
      const message = isBinary ? {} : JSON.parse(bytes);
      if (message.type === 'error') checkProblem(findings, message.problem, { operation: 'socket' });
      codes.add(message.problem?.code ?? message.type);
      if (message.id === 'the last') resolve();
    });
  });
  await engine.call('create_input', { name: 'Pushed', source: { kind: 'push' } });
  const schema = jsonSchemaOf(clientMessageSchema, 'input');
  const frame = Buffer.from('02000100ff0000ff00ff00ff', 'hex');
  for (let run = 0; run < 300 * SCALE; run++) {
    const valid = await inputs.value(schema, 'socket ', 3);
    const message = loopback.pin(dice.oneIn(2) ? valid : mutateJson(valid, dice));
    socket.send(JSON.stringify(message?.type === 'call' ? { ...message, dryRun: true } : message));
    if (dice.oneIn(10)) socket.send('{"type":"push","input":"Pushed"}');
    if (dice.oneIn(4)) socket.send(mutateBytes(frame, dice));
  }
  socket.send('{"type":"call","id":"the last","operation":"get_canvas"}');
  await answered;
  socket.terminate();
  expect(findings.all).toEqual([]);
  expect([...codes]).toEqual(expect.arrayContaining(['result', 'VALIDATION_FAILED', 'NOT_FOUND']));
});

test('after all that the engine still sends, and its folder opens whole', async () => {
  const receiver = await startReceiver();
  await engine.call('set_show_mode', { enabled: false });
  await addWall(engine, receiver);
  expect((await receiver.next()).universe).toBe(1);
  const { restarts } = await engine.call('get_status');
  const { code, stdout, stderr } = await engine.stop();
  await receiver.close();
  const warnings = [];
  await load(engine.data, 0, (warning) => warnings.push(warning), {});
  expect((stdout + stderr).match(/.*(TypeError|RangeError|A request failed).*\n.*\n.*/g)).toBeNull();
  expect({ code, warnings }).toEqual({ code: 0, warnings: [] });
  // A stream's encoder is started again whenever the loopback server hangs up on it.
  expect(Object.entries(restarts).filter(([part, count]) => count > 0 && part !== 'ffmpeg')).toEqual([]);
});
