import { ApiError, type Client } from '../api/client/client.ts';
import { STATE_RESOURCES } from './resources.ts';
import { attempt } from './session.ts';

const POLL_MS = 500;

export interface Subscriber {
  onChange(uri: string): void;
  /** Its token has been revoked. */
  onRefused?(): void;
}

/**
 * Tells one client of changes to the resources that it asked about, by comparing ETags with its own token. A
 * moving fader then costs two notifications a second, and a client that subscribes to nothing costs nothing.
 */
export class Subscriptions {
  private readonly versions = new Map<string, string>();
  private timer: NodeJS.Timeout | undefined;
  private closed = false;

  constructor(
    private readonly engine: Client,
    private readonly subscriber: Subscriber,
  ) {}

  /** Once this resolves, no change is missed. Guides never change, so they need no watching. */
  async add(uri: string): Promise<void> {
    if (this.versions.has(uri) || !STATE_RESOURCES.some((resource) => resource.uri === uri)) return;
    this.versions.set(uri, await this.versionOf(uri));
    this.pollSoon();
  }

  /** Watches what a message asks for, if it is the 2026 revision's request to listen. */
  async addFromListen(message: unknown): Promise<void> {
    const uris = (message as ListenRequest).params?.notifications?.resourceSubscriptions;
    for (const { uri } of STATE_RESOURCES) if (Array.isArray(uris) && uris.includes(uri)) await this.add(uri);
  }

  delete(uri: string): void {
    this.versions.delete(uri);
  }

  close(): void {
    this.closed = true;
    clearTimeout(this.timer);
  }

  private pollSoon(): void {
    if (this.closed || this.versions.size === 0) return;
    this.timer ??= setTimeout(() => void this.poll(), POLL_MS).unref();
  }

  private async poll(): Promise<void> {
    for (const [uri, before] of this.versions) {
      const version = await this.versionOf(uri);
      if (version === before || !this.versions.has(uri) || this.closed) continue;
      this.versions.set(uri, version);
      this.subscriber.onChange(uri);
    }
    this.timer = undefined;
    this.pollSoon();
  }

  /** An engine that goes away or comes back is a change too. */
  private async versionOf(uri: string): Promise<string> {
    const reads = Object.values(STATE_RESOURCES.find((resource) => resource.uri === uri)!.reads);
    const replies = await attempt(
      Promise.all(reads.map(([operation, input]) => this.engine.call(operation, input && { limit: 1 }))),
    );
    if (!(replies instanceof ApiError)) return replies.map(({ etag }) => etag).join();
    if (replies.code === 'UNAUTHORIZED') this.subscriber.onRefused?.();
    return replies.code;
  }
}

interface ListenRequest {
  method?: unknown;
  params?: { notifications?: { resourceSubscriptions?: unknown } };
}

export function isListen(message: unknown): boolean {
  return (message as ListenRequest | null | undefined)?.method === 'subscriptions/listen';
}
