import { runMcp } from './run.ts';

// The entry of the .mcpb extension, whose settings arrive as variables.
await runMcp({});
