// Turns a team's configuration for playwright-bdd into the one that Wayline runs.

const shorter = (teams, waitMs) => Math.min(teams || Infinity, waitMs);

// A noticed change would otherwise cost a whole timeout.
function withShortWaits(settings, inherited, waitMs) {
  const timeout = shorter(settings.expect?.timeout ?? inherited.expect?.timeout ?? 5000, waitMs);
  const actionTimeout = shorter(settings.use?.actionTimeout ?? inherited.use?.actionTimeout, waitMs);
  return {
    ...settings,
    expect: { ...inherited.expect, ...settings.expect, timeout },
    use: { ...settings.use, actionTimeout },
  };
}

// A step with no definition then fails its own scenario, and does not stop bddgen from writing the others.
// playwright-bdd has no option for this outside the team's file, so its loaded settings are changed.
function failMissingStepsWhenRun() {
  const file = Object.keys(require.cache).find((name) => /playwright-bdd.dist.config.env\.js$/.test(name));
  for (const config of Object.values(require.cache[file]?.exports.getEnvConfigs?.() ?? {})) {
    if (config.missingSteps === 'fail-on-gen') config.missingSteps = 'fail-on-run';
  }
}

function configured(teams, waitMs) {
  if (process.env.PLAYWRIGHT_BDD_GEN) failMissingStepsWhenRun();
  const config = { ...(teams.default ?? teams), maxFailures: 0 };
  if (!waitMs) return config;
  const projects = config.projects?.map((project) => withShortWaits(project, config, waitMs));
  return { ...withShortWaits(config, {}, waitMs), ...(projects && { projects }) };
}

module.exports = { configured };
