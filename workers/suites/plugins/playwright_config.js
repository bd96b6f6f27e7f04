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

function configured(teams, waitMs) {
  const config = { ...(teams.default ?? teams), maxFailures: 0 };
  if (!waitMs) return config;
  const projects = config.projects?.map((project) => withShortWaits(project, config, waitMs));
  return { ...withShortWaits(config, {}, waitMs), ...(projects && { projects }) };
}

module.exports = { configured };
