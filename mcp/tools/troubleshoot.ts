import { z } from 'zod';
import { ApiError } from '../../api/client/client.ts';
import { MAX_PAGE_ITEMS } from '../../api/contract/list.ts';
import { jsonResult } from '../result.ts';
import { attempt, type Session } from '../session.ts';
import { ERROR_ADVICE } from './error-advice.ts';
import { SYMPTOMS, type Facts } from './symptoms.ts';
import { ownTool } from './tool.ts';

const MOST_FINDINGS = 20;
const NEWEST_WARNINGS = 5;

export const troubleshootTool = ownTool({
  name: 'troubleshoot',
  description:
    "Checks the engine's real state for the cause of an error code or a symptom, and says what to do. With " +
    'neither, it checks everything.',
  input: z.strictObject({
    symptom: z.string().max(1000).default('').describe('In plain words, such as "the wall is dark"'),
    code: z.string().max(100).default('').describe('Such as SHOW_RUNNING'),
  }),
  async run({ symptom, code }, session) {
    const question = `${symptom} ${code}`;
    const codes = Object.entries(ERROR_ADVICE).filter(([name]) =>
      new RegExp(`\\b${name}\\b`, 'i').test(question),
    );
    if (code && codes.length === 0) {
      const hint = `The codes are ${Object.keys(ERROR_ADVICE).join(', ')}.`;
      throw new ApiError('NOT_FOUND', `There is no error code "${code}".`, hint);
    }
    const facts = await attempt(gather(session));
    const found =
      facts instanceof ApiError
        ? { causes: [`${facts.code}: ${facts.message} ${facts.hint}`] }
        : diagnose(question, facts);
    return jsonResult(
      { data: { ...(codes.length > 0 && { codes: Object.fromEntries(codes) }), ...found } },
      'Name one symptom.',
    );
  },
});

async function gather({ engine, options }: Session): Promise<Facts> {
  const all = { limit: MAX_PAGE_ITEMS };
  const [status, live, outputs, fixtures, direct, access, picture] = await Promise.all([
    engine.call('get_status'),
    engine.call('get_live_state'),
    engine.call('get_dmx_output_health', all),
    engine.call('list_fixtures', all),
    engine.call('get_direct_control'),
    engine.call('get_access'),
    attempt(engine.call('get_preview_image', { waitSeconds: 0.5, width: 64 })),
  ]);
  return {
    status: status.data,
    live: live.data,
    outputs: outputs.data.items,
    fixtures: fixtures.data,
    direct: direct.data,
    access: access.data,
    picture: picture instanceof ApiError ? undefined : picture.data,
    readOnly: options.readOnly,
  };
}

function diagnose(question: string, facts: Facts) {
  const findings = (symptoms: typeof SYMPTOMS) =>
    symptoms
      .flatMap((symptom) => symptom.check(facts))
      .filter((finding) => typeof finding === 'string')
      .slice(0, MOST_FINDINGS);
  const meant = SYMPTOMS.filter(({ words }) => words.test(question));
  return {
    causes: findings(meant),
    otherwise: meant.map(({ otherwise }) => otherwise),
    alsoNoticed: findings(SYMPTOMS.filter((symptom) => !meant.includes(symptom))),
    engineWarnings: facts.status.warnings.slice(-NEWEST_WARNINGS).map(({ message }) => message),
  };
}
