import type { IncomingMessage } from 'node:http';
import type { AddressInfo, Socket } from 'node:net';
import { finished } from 'node:stream/promises';
import fastify, { type FastifyInstance, type FastifyReply, type FastifyRequest } from 'fastify';
import { VERSION } from '../../engine/package.ts';
import { Refusal } from '../../engine/refusal.ts';
import { parseSentJson } from '../../engine/formats/sent-json.ts';
import { encodeReplyInSlices } from '../../engine/storage/json-lines.ts';
import { checkUploadSize } from '../../engine/storage/media-uploads.ts';
import { createGate } from '../access/gate.ts';
import type { Api } from '../api.ts';
import { NO_ROUTE_HEADER, VERSION_HEADER } from '../contract/headers.ts';
import type { Download } from '../contract/download.ts';
import { MAX_BODY_BYTES, MAX_UPLOAD_BYTES } from '../contract/limits.ts';
import { headerOf, openApiDocument } from '../contract/openapi.ts';
import { API_PREFIX, type Operation } from '../contract/operation.ts';
import { operations } from '../contract/operations.ts';
import { agentsPage } from '../guides.ts';
import { asksForSocket, serveSockets } from '../socket/server.ts';
import type { Call } from '../wrapper/call.ts';
import type { Caller } from '../wrapper/caller.ts';
import { addConsole } from './console.ts';
import { addDocsPage } from './docs-page.ts';
import { sendDownload } from './download.ts';
import { addMetrics, admitOrProbe, PROBE } from './monitor.ts';
import { endWithProblem, problemOf, sendProblem } from './problems.ts';
import { requestInput } from './request-input.ts';
import { addSession } from './session.ts';
import { addVideoRoutes } from './video.ts';

export interface RestOptions {
  host: string;
  port: number;
  onWarning: (message: string) => void;
}

export interface RestServer {
  port: number;
  close(): Promise<void>;
}

/** An upload with `fieldsBesideFile` is a file of any kind, given as `text` or `base64` or as the body itself. */
type RouteConfig = Pick<Operation, 'upload'> & { fieldsBesideFile?: string[] };

const DRAIN_MS = 500;
const JSON_TYPE = 'application/json; charset=utf-8';
const COMMON_HEADERS = {
  'Cache-Control': 'no-store',
  'X-Content-Type-Options': 'nosniff',
  'Cross-Origin-Resource-Policy': 'same-origin',
  [VERSION_HEADER]: VERSION,
};

export async function startRest(api: Api, { host, port, onWarning }: RestOptions): Promise<RestServer> {
  const admit = createGate(api.tokens, () => api.store.state.settings, host);
  const app = fastify({
    bodyLimit: MAX_BODY_BYTES,
    forceCloseConnections: true,
    return503OnClosing: false,
    http: { requireHostHeader: false, shouldUpgradeCallback: asksForSocket },
    routerOptions: { ignoreTrailingSlash: true, maxParamLength: 2000 },
    frameworkErrors: (error, _request, reply) => sendProblem(reply.headers(COMMON_HEADERS), error, onWarning),
    clientErrorHandler: refuseBrokenRequest,
    // The operations check their own input, so fastify need not load its schema compilers.
    schemaController: { compilersFactory: { buildValidator: noSchemas, buildSerializer: noSchemas } },
  });
  app.setErrorHandler(async (error, request, reply) => {
    if (error instanceof fastify.errorCodes.FST_ERR_CTP_BODY_TOO_LARGE) await drain(request.raw);
    sendProblem(reply, error, onWarning);
    return reply;
  });
  app.decorateRequest('caller', null);
  app.addHook('onRequest', (request, reply, done) => {
    void reply.headers(COMMON_HEADERS);
    request.setDecorator('caller', admitOrProbe(admit, request));
    if (request.is404) void reply.header(NO_ROUTE_HEADER, 'true');
    done(request.is404 ? unknownRoute(request) : undefined);
  });

  app.removeAllContentTypeParsers();
  app.addContentTypeParser('application/json', { parseAs: 'buffer' }, parseBody);
  app.addContentTypeParser('*', { parseAs: 'buffer' }, keepUpload);
  const addRoute = (to: FastifyInstance, operation: Operation) =>
    to.route({
      method: operation.method,
      url: API_PREFIX + operation.route,
      bodyLimit: operation.upload ? MAX_UPLOAD_BYTES : MAX_BODY_BYTES,
      config: {
        upload: operation.upload,
        fieldsBesideFile:
          operation.upload && 'text' in operation.input.shape
            ? Object.keys(operation.input.shape)
            : undefined,
      } satisfies RouteConfig,
      handler: (request, reply) => answer(api.call, operation, request, reply),
    });
  const isStreamed = ({ upload }: Operation) => upload === 'stream';
  for (const operation of operations) if (!isStreamed(operation)) addRoute(app, operation);
  await app.register((streamed, _options, done) => {
    streamed.removeAllContentTypeParsers();
    streamed.addContentTypeParser('application/json', { parseAs: 'buffer' }, parseBody);
    streamed.addContentTypeParser('*', leaveUnread);
    for (const operation of operations.filter(isStreamed)) addRoute(streamed, operation);
    done();
  });
  for (const operation of operations as Operation[]) {
    if (!operation.download) continue;
    app.get(API_PREFIX + operation.download, async (request, reply) => {
      const { data } = (await answer(api.call, operation, request, reply)) as { data: Download };
      return sendDownload(reply, data);
    });
  }
  addPages(app);
  addVideoRoutes(app, api);
  addSession(app);
  const sockets = serveSockets(app.server, api, admit, onWarning);
  addMetrics(app, api, sockets.count);
  app.addHook('preClose', () => Promise.resolve(sockets.close()));

  await app.listen({ host, port });
  return { port: (app.server.address() as AddressInfo).port, close: () => app.close() };
}

async function answer(call: Call, operation: Operation, request: FastifyRequest, reply: FastifyReply) {
  const { input, dryRun } = requestInput(operation, request);
  const isUnread = operation.upload === 'stream' && request.body === undefined;
  const caller = request.getDecorator<Caller>('caller');
  const gone = new AbortController();
  reply.raw.once('close', () => reply.raw.writableEnded || gone.abort());
  const { data, etag } = await call(operation.name, input, {
    caller,
    cancel: gone.signal,
    dryRun,
    ifMatch: request.headers['if-match'],
    // A refusal half way must leave the connection open for its reply.
    body: isUnread ? request.raw.iterator({ destroyOnReturn: false }) : undefined,
  }).finally(() => request.raw.resume());
  // It would tell a stranger when the show changes.
  if (caller !== PROBE) void reply.header('ETag', etag);
  if (operation.bulky) return reply.type(JSON_TYPE).send(await encodeReplyInSlices({ data }));
  if (!operation.picture) return dryRun && operation.scope !== 'read' ? { data, dryRun } : { data };

  const { png, ...fields } = data as { png: Uint8Array };
  for (const [name, value] of Object.entries<unknown>(fields)) {
    if (value !== undefined) void reply.header(headerOf(name), JSON.stringify(value));
  }
  return reply.type('image/png').send(png);
}

function addPages(app: FastifyInstance): void {
  addConsole(app);
  addDocsPage(app);
  app.get('/agents.md', async ({ host }, reply) =>
    reply.type('text/markdown; charset=utf-8').send(await agentsPage(`http://${host}`)),
  );
  let document: object | undefined;
  const openApi = () => (document ??= openApiDocument(operations, VERSION));
  for (const prefix of ['', API_PREFIX]) {
    app.get(`${prefix}/openapi.json`, openApi);
    app.get(`${prefix}/openapi.yaml`, async (_request, reply) => {
      const { stringify } = await import('yaml');
      return reply.type('application/yaml').send(stringify(openApi(), { aliasDuplicateObjects: false }));
    });
  }
}

function parseBody(request: FastifyRequest, body: Buffer): Promise<unknown> {
  return new Promise((resolve) => {
    if (body.length === 0) return resolve(undefined);
    const json = parseSentJson(body, 'The body');
    // A JSON file that is uploaded as it is comes with this type too.
    const { fieldsBesideFile } = request.routeOptions.config as RouteConfig;
    const keys = fieldsBesideFile ? Object.keys(json ?? {}) : [];
    const holdsFile = keys.includes('text') || keys.includes('base64');
    const isFile = !holdsFile && keys.some((key) => !fieldsBesideFile?.includes(key));
    resolve(isFile ? body : json);
  });
}

function leaveUnread(request: FastifyRequest): Promise<undefined> {
  return new Promise((resolve) =>
    resolve(void checkUploadSize(Number(request.headers['content-length'] ?? 0))),
  );
}

function keepUpload(request: FastifyRequest, body: Buffer): Promise<Buffer | undefined> {
  if (body.length === 0) return Promise.resolve(undefined);
  if ((request.routeOptions.config as RouteConfig).upload) return Promise.resolve(body);
  return Promise.reject(new fastify.errorCodes.FST_ERR_CTP_INVALID_MEDIA_TYPE());
}

/** A client whose connection is closed while it still sends sees a broken pipe, and never the refusal. */
function drain(request: IncomingMessage): Promise<void> {
  return finished(request.resume(), { signal: AbortSignal.timeout(DRAIN_MS) }).catch(() => {});
}

function unknownRoute({ method, url }: FastifyRequest): Refusal {
  const path = url.split('?')[0]!;
  const near = operations.filter(({ route }) => path === route || path === API_PREFIX + route);
  const routes = near.map((operation) => `${operation.method} ${API_PREFIX}${operation.route}`);
  const hint = near.length > 0 ? `Try ${routes.join(' or ')}.` : 'GET /openapi.json lists every operation.';
  return new Refusal('NOT_FOUND', `There is no route ${method} ${path}.`, hint);
}

function refuseBrokenRequest(error: NodeJS.ErrnoException, socket: Socket): void {
  const refusal =
    error.code === 'HPE_HEADER_OVERFLOW'
      ? new Refusal('LIMIT_EXCEEDED', 'The URL and headers are over 16 KB.', 'Send long values in the body.')
      : new Refusal('VALIDATION_FAILED', `This is not valid HTTP: ${error.message}`, 'Use plain http://.');
  endWithProblem(socket, problemOf(refusal));
}

function noSchemas(): never {
  throw new Error('Routes take no schemas.');
}
