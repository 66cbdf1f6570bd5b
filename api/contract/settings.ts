import { z } from 'zod';
import { settingsChangesSchema, settingsSchema } from '../../engine/settings/schema.ts';
import { defineOperation } from './operation.ts';

export const settingsOperations = [
  defineOperation({
    name: 'get_settings',
    toolset: 'setup',
    description: "Reads the engine's settings. They belong to this installation and hold for every show.",
    method: 'GET',
    route: '/settings',
    scope: 'read',
    input: z.strictObject({}),
    output: settingsSchema,
    resource: 'settings',
  }),
  defineOperation({
    name: 'update_settings',
    toolset: 'setup',
    description:
      'Changes the settings that are given, keeps the others, and returns them all. Those that decide who may do what need all four scopes, and are never undone.',
    method: 'PATCH',
    route: '/settings',
    scope: 'configure',
    input: settingsChangesSchema,
    output: settingsSchema,
    resource: 'settings',
    destructive: false,
    idempotent: true,
  }),
];
