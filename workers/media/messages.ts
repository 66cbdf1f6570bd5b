import type { MessagePort } from 'node:worker_threads';
import type { Detail, Feed, FeedPicture, InputFeed } from '../../engine/media/feed.ts';
import type { InputStatus } from '../../engine/media/schema.ts';

/** `date` in milliseconds, and how long the feed has shown. */
export interface TextTime {
  date: number;
  position: number;
}

/** From a renderer, on a port of its own. The answers are in the feed's shared memory. */
export type ReelRequest =
  | ({ type: 'open'; id: number; feed: Feed; detail: Detail; memory: SharedArrayBuffer } & TextTime)
  | ({ type: 'time'; id: number } & TextTime)
  | { type: 'close'; id: number };

/** What keeps a feed from playing as it should. */
export interface Fault {
  path: string;
  message: string;
  /** It has a picture all the same. */
  shows: boolean;
}

export type ToMedia =
  | { type: 'connect'; port: MessagePort }
  /** Ends the feeds of the renderer that connected last, which cannot close its port if it has hung. */
  | { type: 'disconnect' }
  /** Without a picture, whoever pushed has left. */
  | { type: 'push'; path: string; picture?: FeedPicture }
  | { type: 'still'; id: number; feed: InputFeed & Feed; detail: Detail };

export type FromMedia =
  | { type: 'pushed' }
  | { type: 'still'; id: number; picture?: FeedPicture }
  | { type: 'input'; path: string; status: InputStatus };
