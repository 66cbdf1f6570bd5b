export { createLogOutput } from '../../cli/log-output.ts';
