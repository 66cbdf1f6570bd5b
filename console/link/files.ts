/** Hands a file to the browser's downloads: one that the engine serves, or bytes. With no name, it has the engine's. */
export function saveFile(source: string | Blob, name = ''): void {
  const href = typeof source === 'string' ? source : URL.createObjectURL(source);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

export function bytesOf(base64: string): Uint8Array<ArrayBuffer> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}
