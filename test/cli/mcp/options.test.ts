import { expect, test } from 'vitest';
import { readMcpOptions } from '../../../cli/mcp/options.ts';
import { runCli } from '../../support/engine.ts';

test('a flag beats its variable, which beats the default', () => {
  expect(readMcpOptions({}, { LEDLOOM_API_KEY: '', LEDLOOM_API_URL: '' })).toMatchObject({
    url: 'http://127.0.0.1:8080',
    apiKey: undefined,
    timeoutMs: 15_000,
    readOnly: false,
    toolsets: ['setup', 'palettes', 'live', 'generic'],
    http: false,
    host: '127.0.0.1',
    port: 8790,
    logLevel: 'warn',
  });
  const env = {
    LEDLOOM_API_URL: 'http://localhost:9000/api/v1/',
    LEDLOOM_API_KEY: 'k'.repeat(16),
    LEDLOOM_REQUEST_TIMEOUT_MS: '1000',
    LEDLOOM_MCP_READ_ONLY: 'TRUE',
    LEDLOOM_MCP_TOOLSETS: '',
    LEDLOOM_MCP_TRANSPORT: 'http',
    LEDLOOM_MCP_HTTP_PORT: '1024',
  };
  expect(readMcpOptions({}, env)).toMatchObject({
    url: 'http://localhost:9000',
    httpToken: 'k'.repeat(16),
    timeoutMs: 1000,
    readOnly: true,
    toolsets: [],
    http: true,
    port: 1024,
  });
  const flags = { readOnly: '0', toolsets: 'Live, generic', port: '65535' };
  expect(readMcpOptions(flags, env)).toMatchObject({
    readOnly: false,
    toolsets: ['live', 'generic'],
    port: 65535,
  });
  expect(readMcpOptions({ readOnly: true }, { LEDLOOM_MCP_READ_ONLY: 'nonsense' }).readOnly).toBe(true);
});

test.each([
  [
    'API_URL',
    [
      'http://me:pw@localhost',
      'http://localhost/?a',
      'http://localhost/#a',
      'http://localhost/api',
      'ftp://localhost',
      'localhost:8080',
    ],
  ],
  ['API_KEY', ['k'.repeat(513), 'a\nb', 'a\x7f']],
  ['REQUEST_TIMEOUT_MS', ['999', '120001', '1e4']],
  ['MCP_READ_ONLY', ['yes']],
  ['MCP_TOOLSETS', ['live,all']],
  ['MCP_TRANSPORT', ['sse']],
  ['MCP_HTTP_PORT', ['1023', '65536']],
  ['MCP_HTTP_TOKEN', ['k'.repeat(15)]],
  ['MCP_LOG', ['loud']],
])('LEDLOOM_%s refuses bad values', (name, values) => {
  for (const value of values)
    expect(() => readMcpOptions({}, { [`LEDLOOM_${name}`]: value })).toThrow(`LEDLOOM_${name} must`);
});

test.each(['--url=http://me:hunter2@localhost', '--api-key=hunter2'])(
  '%s stops it with one line and no secret',
  async (flag) => {
    const { code, stdout, stderr } = await runCli(['mcp', flag]).ended;
    expect([code, stdout]).toEqual([2, '']);
    expect(stderr).toMatch(/^.*--(url|api-key).*\n$/);
    expect(stderr).not.toContain('hunter2');
  },
);

test('on stdio it ends when its input does', async () => {
  const { child, ended } = runCli(['mcp']);
  child.stdin.end();
  expect(await ended).toEqual({ code: 0, stdout: '', stderr: '' });
});
