import type { Reader } from '../import/reader.ts';
import { gdtfReader } from './gdtf.ts';
import { oflReader } from './ofl.ts';
import { qxfReader } from './qxf.ts';

/** The formats that hold a fixture type and nothing else, and so may come by the thousand in a zip. */
export const TYPE_READERS: readonly Reader[] = [gdtfReader, qxfReader, oflReader];
