export interface ShaderText {
  source: string;
  vertex?: string;
}

export const DRAFT_PREFIX = 'shader ';
/** An audition may take 40 s on a busy machine. */
export const PATIENT = { timeoutMs: 60_000 };

export const nameOf = (path: string) => path.split('/').slice(2).join('/');
