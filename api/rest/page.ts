import { createHash } from 'node:crypto';
import type { FastifyReply } from 'fastify';

export interface Page {
  html: string;
  policy: string;
}

interface Parts {
  title: string;
  body: string;
  style: string;
  script: string;
}

const allowed = (text: string) => `'sha256-${createHash('sha256').update(text).digest('base64')}'`;

/** A page that may load nothing but what the engine serves, and that no other page may frame. */
export function page({ title, body, style, script }: Parts): Page {
  const html = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<link rel="icon" href="data:,">
<style>${style}</style>
${body}
<script type="module">${script}</script>
</html>
`;
  const policy = [
    "default-src 'none'",
    `script-src 'self' ${allowed(script)}`,
    `style-src 'self' ${allowed(style)}`,
    "connect-src 'self'",
    'img-src data: blob:',
    "form-action 'none'",
    "frame-ancestors 'none'",
  ];
  return { html, policy: policy.join('; ') };
}

export function sendPage(reply: FastifyReply, { html, policy }: Page): FastifyReply {
  return reply.type('text/html; charset=utf-8').header('Content-Security-Policy', policy).send(html);
}
