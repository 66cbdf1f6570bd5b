import { messageOf } from '../../engine/refusal.ts';
import { serveHttp } from '../../mcp/http/serve.ts';
import type { ChildSetup } from './child.ts';
import { readMcpOptions } from './options.ts';

// A terminal's Ctrl-C reaches this process too, but it is the engine's to end.
process.on('SIGINT', () => {});
process.on('disconnect', () => process.exit());

const { engineUrl, dataFolder, port, readOnly, remote } = JSON.parse(process.argv[2]!) as ChildSetup;
// No variable is read: a key in the engine's environment must not become every client's.
const options = { ...readMcpOptions({ url: engineUrl }, {}, dataFolder), port, readOnly };
const serving = serveHttp({ ...options, host: remote ? '0.0.0.0' : '127.0.0.1' });
process.on('message', () => void serving.then((server) => server.close()).finally(() => process.exit()));
await serving.then(
  ({ url }) => process.send!({ url }),
  (error) => process.send!({ fault: messageOf(error) }, () => process.exit(1)),
);
