import { API_PREFIX } from '../contract/operation.ts';
import type { Problem } from '../contract/problem.ts';
import { ApiError } from './error.ts';

export const SESSION_PATH = `${API_PREFIX}/session`;

async function changeSession(request: RequestInit): Promise<void> {
  const response = await fetch(SESSION_PATH, request);
  if (!response.ok) throw ApiError.from((await response.json()) as Problem);
}

/** For a page that the engine serves: swaps a token for a cookie that scripts cannot read. */
export const signIn = (token: string) =>
  changeSession({ method: 'POST', headers: { Authorization: `Bearer ${encodeURIComponent(token.trim())}` } });

export const signOut = () => changeSession({ method: 'DELETE' });
