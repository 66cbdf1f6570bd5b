import { messageOf } from '../../engine/refusal.ts';
import { runMcp } from './run.ts';

// The entry of the .mcpb extension, whose settings arrive as variables.
await runMcp({}).catch((error) => {
  console.error(`ledloom: ${messageOf(error)}`);
  process.exitCode = 1;
});
