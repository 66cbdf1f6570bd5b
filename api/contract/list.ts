import { z } from 'zod';

export const MAX_PAGE_ITEMS = 5000;

/** Spread into the input of every list: `z.strictObject({ ...listInput(25), kind })`. */
export function listInput(defaultLimit = 100) {
  return {
    search: z.string().max(200).optional().describe('Words that must all appear, in any letter case'),
    offset: z.int().min(0).default(0).describe('How many items to skip'),
    limit: z.int().min(1).max(MAX_PAGE_ITEMS).default(defaultLimit).describe('The most items to return'),
  };
}

export interface ListInput {
  search?: string | undefined;
  offset: number;
  limit: number;
}

const pageSchema = z.object({ offset: z.int(), limit: z.int(), total: z.int(), returned: z.int() });

export function listOf<Item extends z.ZodType>(item: Item) {
  return z.object({ items: z.array(item), page: pageSchema });
}

export interface List<Item> {
  items: Item[];
  page: z.infer<typeof pageSchema>;
}
