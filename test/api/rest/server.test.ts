import { request as httpRequest } from 'node:http';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { parse as parseYaml } from 'yaml';
import { pathFields } from '../../../api/contract/json-schema.ts';
import { operations } from '../../../api/contract/operations.ts';
import { problemSchema } from '../../../api/contract/problem.ts';
import { startEngine, type Engine } from '../../support/engine.ts';
import { showColor } from '../../support/wall.ts';

let engine: Engine;
beforeAll(async () => void (engine = await startEngine()));
afterAll(() => engine.close());

const JSON_TYPE = { 'content-type': 'application/json' };

/** fetch will not send a Host of our choosing, or a body that is not what it claims. */
function raw(method, path, headers = {}, body = '') {
  return new Promise<{ status; type; body }>((resolve, reject) => {
    const request = httpRequest(engine.url + path, { method, headers, agent: false }, async (response) =>
      resolve({
        status: response.statusCode,
        type: response.headers['content-type'],
        body: await text(response),
      }),
    );
    request.on('error', reject).end(body);
  });
}

function problemIn({ status, type, body }) {
  expect(type).toContain('application/problem+json');
  const problem = problemSchema.parse(JSON.parse(body));
  expect(problem.status).toBe(status);
  return problem;
}

describe('bad requests', () => {
  const patch = (body, headers = JSON_TYPE, query = '') => [
    'PATCH',
    `/api/v1/settings${query}`,
    headers,
    body,
  ];
  const get = (path) => ['GET', `/api/v1${path}`];

  it.each([
    ['broken JSON', patch('{"a":'), 400, 'VALIDATION_FAILED', 'not valid JSON'],
    ['a list for a body', patch('[]'), 400, 'VALIDATION_FAILED', 'not a JSON object'],
    [
      'a form',
      patch('a=1', { 'content-type': 'application/x-www-form-urlencoded' }),
      415,
      'VALIDATION_FAILED',
      'JSON',
    ],
    ['5 MB', patch('', { ...JSON_TYPE, 'content-length': 5 << 20 }), 413, 'LIMIT_EXCEEDED', '4 MB'],
    ['an unknown field', patch('{"colour":1}'), 400, 'VALIDATION_FAILED', 'colour: Unknown field'],
    ['__proto__', patch('{"__proto__":{}}'), 400, 'VALIDATION_FAILED', '__proto__: Unknown field'],
    ['a number as text', patch('{"paletteFadeSeconds":"2"}'), 400, 'VALIDATION_FAILED', 'paletteFadeSeconds'],
    ['a mistyped dryRun', patch('{}', JSON_TYPE, '?dryRun=yes'), 400, 'VALIDATION_FAILED', 'dryRun'],
    ['an empty dryRun', patch('{}', JSON_TYPE, '?dryRun'), 400, 'VALIDATION_FAILED', 'dryRun'],
    ['a misspelt dryRun', patch('{}', JSON_TYPE, '?dryrun=true'), 400, 'VALIDATION_FAILED', 'dryrun'],
    [
      'a huge canvas',
      ['PATCH', '/api/v1/canvas', JSON_TYPE, '{"width":100000}'],
      413,
      'LIMIT_EXCEEDED',
      'width',
    ],
    ['two values', ['PATCH', '/api/v1/cues/1', JSON_TYPE, '{"number":2}'], 400, 'VALIDATION_FAILED', 'twice'],
    ['a word for a number', get('/cues?limit=ten'), 400, 'VALIDATION_FAILED', 'limit'],
    ['a repeated field', get('/cues?limit=1&limit=2'), 400, 'VALIDATION_FAILED', 'limit'],
    ['a broken escape', get('/palettes/%zz'), 400, 'VALIDATION_FAILED', 'url'],
    ['an unknown route', get('/nothing'), 404, 'NOT_FOUND', '/api/v1/nothing'],
    ['a huge URL', get(`/cues?search=${'a'.repeat(20_000)}`), 413, 'LIMIT_EXCEEDED', '16 KB'],
  ])('%s', async (_name, request, status, code, cause) => {
    const problem = problemIn(await raw(...request));
    expect(problem).toMatchObject({ status, code, detail: expect.stringContaining(cause) });
  });

  it('lets a client finish sending a body that is too large, so that it sees why', async () => {
    for (let attempt = 0; attempt < 5; attempt++) {
      const { code } = await engine.refusal('record_cue', { name: 'x'.repeat(5 << 20) });
      expect(code).toBe('LIMIT_EXCEEDED');
    }
  });

  it('refuses a long list that is all wrong, or wrong after its start', async () => {
    const refusal = (fixtures) => engine.refusal('create_fixtures', { fixtures });
    const blanks = Array(90_000).fill({});
    const { errors } = await refusal(blanks);
    expect([errors.length, errors[0].path]).toEqual([20, 'fixtures.0.name']);
    const fixture = {
      name: 'Tile',
      type: 'generic/rgb-pixel',
      layout: { kind: 'grid', columns: 1, rows: 1 },
    };
    const good = Array(500).fill(fixture);
    expect((await refusal([...good, { ...fixture, gamma: 0 }])).errors[0].path).toBe('fixtures.500.gamma');
    expect((await refusal(good.concat(blanks))).code).toBe('VALIDATION_FAILED');
  });

  it('names the right method', async () => {
    expect(problemIn(await raw('POST', '/api/v1/settings')).hint).toContain('PATCH /api/v1/settings');
  });

  it('answers what is not HTTP', async () => {
    const reply = await text(connect(Number(new URL(engine.url).port), '127.0.0.1').end('hello\r\n\r\n'));
    expect(JSON.parse(reply.split('\r\n\r\n')[1]).code).toBe('VALIDATION_FAILED');
  });

  it('keeps the old value when one of two is out of range', async () => {
    const { errors } = await engine.refusal('update_settings', {
      paletteFadeSeconds: 2,
      sourceSwitchFadeSeconds: 31,
    });
    expect(errors.map(({ path }) => path)).toEqual(['sourceSwitchFadeSeconds']);
    expect(await engine.call('get_settings')).toMatchObject({
      paletteFadeSeconds: 1,
      sourceSwitchFadeSeconds: 0,
    });
  });
});

describe('the guard', () => {
  const port = () => new URL(engine.url).port;
  const blackout = (headers) =>
    raw('PATCH', '/api/v1/live/globals', { ...JSON_TYPE, ...headers }, '{"blackout":true}');

  it('refuses foreign Host and Origin headers', async () => {
    const foreign = [
      { host: `lights.invalid:${port()}` },
      { host: `127.0.0.1.lights.invalid:${port()}` },
      { origin: `http://lights.invalid:${port()}` },
      { origin: 'http://localhost:1' },
      { origin: 'null' },
    ];
    for (const headers of foreign) expect(problemIn(await blackout(headers)).code).toBe('FORBIDDEN');
    expect((await raw('GET', '/', foreign[0])).status).toBe(403);
    expect((await engine.call('get_live_state')).globals.blackout).toBe(false);
  });

  it('lets in its own page under any loopback name', async () => {
    for (const name of ['localhost', 'LOCALHOST', '127.0.0.1', '[::1]']) {
      const host = `${name}:${port()}`;
      expect((await raw('GET', '/api/v1/status', { host, origin: `http://${host}` })).status).toBe(200);
    }
  });
});

describe('OpenAPI', () => {
  it('describes every operation, alike in JSON and YAML', async () => {
    const document = JSON.parse((await raw('GET', '/openapi.json')).body);
    const ids = Object.values(document.paths).flatMap((path) =>
      Object.values(path).map((each) => each.operationId),
    );
    expect(ids.sort()).toEqual([...new Set(operations.map(({ name }) => name))].sort());
    expect(parseYaml((await raw('GET', '/api/v1/openapi.yaml')).body)).toEqual(document);

    const { parameters, requestBody } = document.paths['/api/v1/cues/{number}'].patch;
    expect(parameters.map((each) => `${each.in} ${each.name}`)).toEqual([
      'path number',
      'query dryRun',
      'header If-Match',
    ]);
    expect(requestBody.content['application/json'].schema.properties).not.toHaveProperty('number');
  });

  it('has every route field in the input, and no field that the wrapper takes', () => {
    for (const operation of operations) {
      const fields = Object.keys(operation.input.shape);
      expect(fields).toEqual(expect.arrayContaining(pathFields(operation)));
      expect(fields.filter((field) => ['dryRun', 'ifMatch'].includes(field))).toEqual([]);
    }
  });
});

describe('the preview', () => {
  const size = async (input) => {
    const { width, height } = await engine.picture(input);
    return [width, height];
  };

  it('starts black, and shows a change at once, dimmed', async () => {
    expect((await engine.picture()).at(256, 144)).toEqual([0, 0, 0]);
    await showColor(engine, '#c86400');
    await engine.call('set_globals', { dimmer: 0.5 });
    const picture = await engine.picture();
    expect([picture.settling, picture.at(256, 144)]).toEqual([false, [100, 50, 0]]);
  });

  it('says how much of a long fade is left', async () => {
    await showColor(engine, 'blue', 30);
    const { settling, headers } = await engine.picture({ waitSeconds: 0.5 });
    expect(settling).toBe(true);
    expect(Number(headers.get('x-transition-remaining-seconds'))).toBeGreaterThan(10);
    expect((await engine.picture({ settle: false })).settling).toBe(true);
    await showColor(engine, 'blue');
  });

  it('suits its size to the canvas', async () => {
    expect(await size({ width: '' })).toEqual([512, 288]);
    expect(await size({ width: 64 })).toEqual([64, 36]);
    await engine.call('update_canvas', { width: 10, height: 4 });
    expect(await size({})).toEqual([510, 204]);
    await engine.call('update_canvas', { width: 3840, height: 20 });
    expect(await size({})).toEqual([1920, 10]);
    await engine.call('update_canvas', { width: 1, height: 300 });
    expect(await size({})).toEqual([1, 300]);
    expect((await engine.refusal('get_preview_image', { width: 1920 })).code).toBe('LIMIT_EXCEEDED');
  });
});
