import { stringifySetCookie } from 'cookie';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { Refusal } from '../../engine/refusal.ts';
import { cookieNameOf, tokenIn } from '../access/gate.ts';
import { sessionSecretOf } from '../access/secrets.ts';
import { SESSION_PATH } from '../client/session.ts';
import { page } from './page.ts';

const SESSION_SECONDS = 30 * 24 * 3600;

/** Swaps a token for a cookie, which a browser also sends with pictures, pages and sockets. */
export function addSession(app: FastifyInstance): void {
  app.post(SESSION_PATH, (request, reply) => {
    const secret = tokenIn(request.raw);
    if (!secret) {
      throw new Refusal(
        'UNAUTHORIZED',
        'A session starts from a token.',
        'Send "Authorization: Bearer TOKEN".',
      );
    }
    const cookie = cookieOf(request, sessionSecretOf(secret), SESSION_SECONDS);
    return reply.header('Set-Cookie', cookie).send({ data: {} });
  });
  app.delete(SESSION_PATH, (request, reply) =>
    reply.header('Set-Cookie', cookieOf(request, '', 0)).send({ data: {} }),
  );
}

function cookieOf({ raw, headers }: FastifyRequest, value: string, maxAge: number): string {
  const secure = headers.origin?.startsWith('https:');
  return stringifySetCookie({
    name: cookieNameOf(raw),
    value,
    httpOnly: true,
    sameSite: 'strict',
    path: '/',
    maxAge,
    secure,
  });
}

/** What a browser is shown in place of a page that needs a token. */
export const SIGN_IN_PAGE = page({
  title: 'Ledloom: sign in',
  style: `
  :root { color-scheme: dark; font: 15px/1.5 system-ui, sans-serif; background: #101114; color: #9aa0ab }
  body { margin: 15vh auto 0; padding: 24px; max-width: 480px }
  h1 { font-size: 18px; color: #f2f3f5 }
  form { display: flex; gap: 8px }
  input, button { font: inherit; padding: 8px 12px }
  input { flex: 1; min-width: 0 }
  code { color: #f2f3f5 }
  #problem { color: #ffb454 }
`,
  body: `<h1>Ledloom needs a token</h1>
<form><input type="password" aria-label="Token" placeholder="Token" required autofocus><button>Sign in</button></form>
<p id="problem" role="alert"></p>
<p>To make one, run this on the engine's machine:</p>
<p><code>ledloom token create --name laptop --scopes read,control,configure,live</code></p>`,
  script: `
  document.querySelector('form').onsubmit = async (event) => {
    event.preventDefault();
    const headers = { Authorization: 'Bearer ' + encodeURIComponent(document.querySelector('input').value.trim()) };
    const response = await fetch('${SESSION_PATH}', { method: 'POST', headers }).catch(() => undefined);
    if (response?.ok) return location.replace(location.origin + location.pathname);
    document.getElementById('problem').textContent = response ? (await response.json()).detail : 'No answer.';
  };
`,
});
