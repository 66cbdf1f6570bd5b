// Runs inside a network namespace, in which 10.9.0.1 is the engine's address and 10.9.0.2 stands for a laptop.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { request } from 'node:http';
import process from 'node:process';

const [cli, data] = process.argv.slice(2);
const ledloom = (...args) => [process.execPath, [cli, ...args, '--data', data]];
const secret = String(
  execFileSync(...ledloom('token', 'create', '--name', 'laptop', '--scopes', 'read')),
).trim();
const engine = spawn(...ledloom('serve', '--no-mcp', '--host', '0.0.0.0'));
await once(engine.stdout, 'data');

async function status(headers) {
  const options = { host: '10.9.0.1', port: 8080, localAddress: '10.9.0.2', path: '/api/v1/status', headers };
  const [response] = await once(request(options).end(), 'response');
  return response.resume().statusCode;
}
try {
  const token = { 'x-api-key': secret };
  const statuses = {
    without: await status({}),
    claimingLoopback: await status({ host: '127.0.0.1:8080', 'x-forwarded-for': '127.0.0.1' }),
    claimingLocalhost: await status({ host: 'localhost:8080' }),
    withToken: await status({ ...token, origin: 'http://10.9.0.1:8080' }),
    foreignHost: await status({ ...token, host: '10.9.0.3:8080' }),
  };
  process.stdout.write(JSON.stringify(statuses));
} finally {
  engine.kill();
}
