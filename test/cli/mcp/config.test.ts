import { execFileSync } from 'node:child_process';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { MCP_SETUPS } from '../../../api/client/mcp-setups.ts';
import { type Engine, runCli, startEngine } from '../../support/engine.ts';
import { connectAgent, mcpIn } from '../../support/mcp.ts';

let engine: Engine;
let url: string;
const config = (...args) => runCli(['mcp', 'config', '--url', engine.url, ...args]).ended;

beforeAll(async () => {
  engine = await startEngine({ args: ['--mcp-port', '0'] });
  ({ url } = await mcpIn(engine));
});
afterAll(() => engine.close());

test("each client's set-up has that client's shape", () => {
  const stdio = { engineUrl: 'http://e', ledloom: ['/my node', "it's.js"], token: 'T' };
  const http = { ...stdio, mcpUrl: 'http://m/mcp' };
  const server = { ledloom: { type: 'http', url: 'http://m/mcp', headers: { Authorization: 'Bearer T' } } };
  expect(JSON.parse(MCP_SETUPS.vscode.text(http))).toEqual({ servers: server });
  expect(JSON.parse(MCP_SETUPS.cursor.text(http))).toEqual({ mcpServers: server });
  expect(MCP_SETUPS.codex.text(http)).toBe(
    '[mcp_servers.ledloom]\nurl = "http://m/mcp"\nhttp_headers = { Authorization = "Bearer T" }',
  );
  expect(MCP_SETUPS.prompt.text(http)).toMatch(/http:\/\/m\/mcp[^]*Bearer T[^]*http:\/\/e\/agents.md/);
  const words = (connection) =>
    String(execFileSync('sh', ['-c', `printf '%s|' ${MCP_SETUPS['claude-code'].text(connection)}`]));
  expect(words(http)).toBe(
    'claude|mcp|add|--transport|http|ledloom|http://m/mcp|--header|Authorization: Bearer T|',
  );
  expect(words(stdio)).toBe(
    "claude|mcp|add|ledloom|--env|LEDLOOM_API_KEY=T|--|/my node|it's.js|mcp|--url|http://e|",
  );
});

test('on this machine it gives the running address or a command that works, and no token', async () => {
  expect(JSON.parse((await config('json')).stdout)).toEqual({
    mcpServers: { ledloom: { type: 'http', url } },
  });
  const { args, env } = JSON.parse((await config('claude-desktop')).stdout).mcpServers.ledloom;
  await using agent = await connectAgent({ version: 1, script: args });
  expect([(await agent.call('get_status')).reachable, env]).toEqual([true, undefined]);
});

test('it gives no address that another machine cannot reach', async () => {
  expect(await config('cursor', '--remote', '192.0.2.7')).toMatchObject({
    code: 1,
    stdout: '',
    stderr: expect.stringContaining('"remote": true'),
  });
});

test("where a key is required it makes the client a token without live, and keeps the caller's to itself", async () => {
  const { secret } = await engine.call('create_token', {
    name: 'owner',
    scopes: ['read', 'control', 'configure', 'live'],
  });
  await engine.request('PATCH', '/settings', { requireKey: true }, { 'x-api-key': secret });
  await expect(connectAgent({ version: 1, url })).rejects.toThrow('UNAUTHORIZED');
  const fromFolder = JSON.parse((await config('json', '--data', engine.data)).stdout).mcpServers.ledloom;
  expect((await engine.request('GET', '/access', undefined, fromFolder.headers)).body.data.name).toMatch(
    /^json-/,
  );
  vi.stubEnv('LEDLOOM_API_KEY', secret);
  const { stdout, stderr } = await config('json');
  vi.unstubAllEnvs();
  expect(stdout + stderr).not.toContain(secret);
  const token = JSON.parse(stdout).mcpServers.ledloom.headers.Authorization.replace('Bearer ', '');
  await using agent = await connectAgent({ url, token });
  expect((await agent.call('get_status')).access.scopes).toEqual(['read', 'control', 'configure']);
});
