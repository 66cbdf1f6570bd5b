import { createReadStream } from 'node:fs';
import { createRequire } from 'node:module';
import type { FastifyInstance } from 'fastify';
import { page, sendPage } from './page.ts';

const ASSETS = { 'swagger-ui.css': 'text/css', 'swagger-ui-bundle.js': 'text/javascript' };

const DOCS_PAGE = page({
  title: 'Ledloom API',
  style: 'body { margin: 0 }',
  body: `<link rel="stylesheet" href="/docs/swagger-ui.css">
<div id="docs"></div>
<script src="/docs/swagger-ui-bundle.js"></script>`,
  script: `SwaggerUIBundle({
  url: '/openapi.json', dom_id: '#docs', validatorUrl: null, displayOperationId: true, filter: true,
});`,
});

/** Swagger UI from the installed package, so that it needs no internet. */
export function addDocsPage(app: FastifyInstance): void {
  app.get('/docs', (_request, reply) => sendPage(reply, DOCS_PAGE));
  for (const [name, type] of Object.entries(ASSETS)) {
    app.get(`/docs/${name}`, (_request, reply) => {
      const file = createRequire(import.meta.url).resolve(`@fastify/swagger-ui/static/${name}`);
      return reply.type(`${type}; charset=utf-8`).send(createReadStream(file));
    });
  }
}
