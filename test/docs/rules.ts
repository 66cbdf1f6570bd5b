const runs = (commands: string) => (example) =>
  example.language === 'sh' && new RegExp(`(^ *|\\| )(${commands})\\b`, 'm').test(example.code);

/** Why an example is not run. Each block that a rule takes shows as a skipped test. */
export const SKIP_RULES = {
  'needs root': runs('sudo'),
  'installs, or builds this checkout': runs('npm|npx|git'),
  'is for another program': (example) => runs('chromium')(example) || example.language === 'yaml',
  'has a test of its own': ({ page }) => ['docs/embedding.md', 'docs/bench.md'].includes(page),
};

export const whySkipped = (example) => Object.keys(SKIP_RULES).find((why) => SKIP_RULES[why](example));
