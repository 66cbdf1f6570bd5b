import type { CallToolResult } from '@modelcontextprotocol/server';
import type { ApiError } from '../api/client/client.ts';

export const MAX_RESULT_BYTES = 25_000;
/** In a result cut to n items a list, a text keeps this many characters for each. */
const CHARACTERS_PER_ITEM = 100;
const LEAST_FIELDS = 30;

type Body = Record<string, unknown>;
type List = { items: unknown[]; page: { offset: number } };

const fits = (body: Body) => new TextEncoder().encode(JSON.stringify(body)).length <= MAX_RESULT_BYTES;

/** Some clients drop the text and others the structured content, so both carry the whole result. */
export function jsonResult(body: Body, howToAskForLess: string): CallToolResult {
  const structuredContent = fitted(body, howToAskForLess);
  return { content: [{ type: 'text', text: JSON.stringify(structuredContent) }], structuredContent };
}

export function errorResult(error: ApiError): CallToolResult {
  return { ...jsonResult(error.toJSON(), 'Deal with what is shown, and call again.'), isError: true };
}

/** Some clients drop a picture that comes with structured content. */
export function pictureResult(base64: string, facts: Body): CallToolResult {
  const lines = Object.entries(facts).map(([name, value]) => `${name}: ${JSON.stringify(value)}`);
  return {
    content: [
      { type: 'image', mimeType: 'image/png', data: base64 },
      { type: 'text', text: lines.join('\n') },
    ],
  };
}

/** Cuts a body down to the limit. What is left is still JSON of the same shape. */
export function fitted(body: Body, howToAskForLess: string): Body {
  if (fits(body)) return body;
  const cut = (rest: Body, advice: string) => ({
    truncated: true,
    note: `This reply was cut to ${MAX_RESULT_BYTES / 1000} KB. ${advice}`,
    ...rest,
  });
  const list = body.data as Partial<List> | null | undefined;
  const { items, page } = list ?? {};
  const shorterPage =
    items &&
    page &&
    largestThatFits(items.length, (count) =>
      cut(
        { ...body, data: { ...list, items: items.slice(0, count), page: { ...page, returned: count } } },
        `Go on with offset: ${page.offset + count}. ${howToAskForLess}`,
      ),
    );
  return (
    shorterPage ??
    largestThatFits(MAX_RESULT_BYTES / 2, (count) =>
      cut(
        clip(body, count) as Body,
        `Lists end after ${count} items and long texts early. ${howToAskForLess}`,
      ),
    ) ??
    cut({}, howToAskForLess)
  );
}

function largestThatFits(most: number, make: (count: number) => Body): Body | undefined {
  let best: Body | undefined;
  for (let low = 1, high = most; low <= high;) {
    const count = Math.floor((low + high) / 2);
    const body = make(count);
    if (fits(body)) [best, low] = [body, count + 1];
    else high = count - 1;
  }
  return best;
}

function clip(value: unknown, count: number): unknown {
  if (typeof value === 'string') return value.slice(0, count * CHARACTERS_PER_ITEM);
  if (Array.isArray(value)) return value.slice(0, count).map((item) => clip(item, count));
  if (typeof value !== 'object' || value === null) return value;
  const fields = Object.entries(value).slice(0, Math.max(count, LEAST_FIELDS));
  return Object.fromEntries(fields.map(([name, inner]) => [name, clip(inner, count)]));
}
