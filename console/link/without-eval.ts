import { config } from 'zod';

// The page's policy forbids eval, which zod would try as the contract's schemas load.
config({ jitless: true });
