import { readFile } from 'node:fs/promises';
import send from '@fastify/send';
import type { FastifyInstance } from 'fastify';
import { packagePath } from '../../engine/package.ts';
import { Refusal } from '../../engine/refusal.ts';
import { sendPage } from './page.ts';

const POLICY = [
  "default-src 'self'",
  // The shader editor writes its own style sheet.
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data: blob:",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

/** The console, as built into the package. */
export function addConsole(app: FastifyInstance): void {
  app.get('/', async (_request, reply) =>
    sendPage(reply, { html: await readFile(packagePath('dist/console/index.html'), 'utf8'), policy: POLICY }),
  );
  app.get<{ Params: { file: string } }>('/assets/:file', async ({ raw, params: { file } }, reply) => {
    // A file's name holds a hash of its content.
    const options = { root: packagePath('dist/console/assets'), immutable: true, maxAge: '1y', index: false };
    const { type, statusCode, headers, stream } = await send(raw, `/${encodeURIComponent(file)}`, options);
    if (type !== 'file')
      throw new Refusal('NOT_FOUND', `The console has no file ${file}.`, 'Reload the page.');
    return reply.code(statusCode).headers(headers).send(stream);
  });
}
