/** Hands a file to the browser's downloads: one that the engine serves, or bytes. */
export function saveFile(name: string, source: string | Blob): void {
  const href = typeof source === 'string' ? source : URL.createObjectURL(source);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  URL.revokeObjectURL(href);
}
