import { fileStem } from '../../engine/formats/file-name.ts';
import { MEDIA_TYPES } from '../../engine/jobs/render-schema.ts';
import { MAX_MACROS, type Macro, type MacroStep } from '../../engine/jobs/schema.ts';
import { scoreOf } from '../../engine/jobs/score.ts';
import { invalidField, Refusal } from '../../engine/refusal.ts';
import { findNamed, withNamed } from '../../engine/show/named.ts';
import type { State } from '../../engine/state.ts';
import { requireScopes } from '../access/rules.ts';
import { HIDDEN, hideIfSecret, withoutSecrets } from '../access/secrets.ts';
import type { jobOperations } from '../contract/jobs.ts';
import { checkSteps } from '../jobs/macros.ts';
import type { Handlers } from './handler.ts';
import { pageOf } from './paging.ts';

const findMacro = ({ macros }: State, name: string) => findNamed(macros.macros, name, 'macro', 'list_macros');

function viewOf({ name, steps, creator }: Macro) {
  const shown = JSON.stringify(steps, (field, value: unknown) =>
    hideIfSecret(field, typeof value === 'string' ? withoutSecrets(value) : value),
  );
  return { name, steps: JSON.parse(shown) as MacroStep[], creator: creator.name };
}

/** A macro that was read back would otherwise replace the real password. */
function checkNothingHidden(steps: MacroStep[]): void {
  const index = steps.findIndex(({ input }) => JSON.stringify(input).includes(HIDDEN));
  if (index >= 0)
    throw invalidField(`steps.${index}.input`, `holds ${HIDDEN}`, 'Put the password back in its place.');
}

export const jobHandlers: Handlers<typeof jobOperations> = {
  start_render: {
    perform(render, { jobs }, { state, caller, dryRun }) {
      const score = scoreOf(state, render);
      return jobs.startRender(score, { name: score.name, by: caller.name, dryRun });
    },
  },

  list_jobs: (_state, input, { jobs }) =>
    pageOf(
      jobs.list(),
      input,
      ({ kind, name, state, format = '' }) => `${kind} ${name} ${state} ${format}`,
      (job) => job,
    ),

  get_job: (_state, { id }, { jobs }) => jobs.find(id),

  get_job_file(_state, { id }, { jobs }) {
    const job = jobs.find(id);
    const { name, format, result, kind, state } = job;
    if (!result || !format || state !== 'done')
      throw new Refusal(
        'CONFLICT',
        `The job is a ${kind} that is ${state}.`,
        'Only a render that is done has a file.',
      );
    const file = `${fileStem(name) || 'render'}.${format}`;
    return { name: file, mediaType: MEDIA_TYPES[format], bytes: result.bytes, path: jobs.pathOf(job) };
  },

  cancel_job: {
    perform({ id }, { jobs }, { caller, dryRun }) {
      if (jobs.find(id).kind === 'render') requireScopes(caller, ['configure'], 'Cancelling a render');
      return jobs.cancel(id, dryRun);
    },
  },

  delete_job: {
    perform({ id }, { jobs }, { dryRun }) {
      const job = jobs.cancel(id, dryRun);
      if (!dryRun) jobs.delete(id);
      return job;
    },
  },

  save_macro(state, { name, steps, replace }, { caller }) {
    checkSteps(steps, caller);
    checkNothingHidden(steps);
    const { surface, scopes, tokenId } = caller;
    const macro = { name, steps, creator: { name: caller.name, surface, scopes: [...scopes], tokenId } };
    const macros = withNamed(state.macros.macros, macro, { replace, most: MAX_MACROS, noun: 'macro' });
    return { state: { ...state, macros: { macros } }, result: viewOf(macro) };
  },

  list_macros: ({ macros }, input) =>
    pageOf(
      macros.macros,
      input,
      ({ name }) => name,
      ({ name, steps, creator }) => ({ name, stepCount: steps.length, creator: creator.name }),
    ),

  get_macro: (state, { name }) => viewOf(findMacro(state, name)),

  delete_macro(state, { name }) {
    const macro = findMacro(state, name);
    const macros = state.macros.macros.filter((each) => each !== macro);
    return { state: { ...state, macros: { macros } }, result: { name: macro.name } };
  },

  run_macro: {
    perform({ name }, { jobs, macros }, { state, caller, dryRun }) {
      const macro = findMacro(state, name);
      return jobs.startMacro(macros.prepare(macro, caller), { name: macro.name, by: caller.name, dryRun });
    },
  },
};
