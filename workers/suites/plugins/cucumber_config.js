// The team's configuration of cucumber-js, without its reports, its publishing, its retries and its early exit.

const path = require('node:path');
const { loadConfiguration } = require('@cucumber/cucumber/api');

function valuesOf(...options) {
  const words = process.argv.flatMap((word) => (word.startsWith('--') ? word.split(/=(.*)/s, 2) : [word]));
  return words.filter((_, position) => options.includes(words[position - 1]));
}

async function profiles() {
  const file = valuesOf('-c', '--config').findLast((name) => name !== path.basename(__filename));
  const names = valuesOf('-p', '--profile');
  const { useConfiguration } = await loadConfiguration({ file, profiles: names });
  const turnedOff = { format: [], publish: false, retry: 0, retryTagFilter: '', failFast: false };
  // The profiles are merged already, so the first stands for all.
  const others = Object.fromEntries(names.map((name) => [name, {}]));
  return { ...others, [names[0] ?? 'default']: { ...useConfiguration, ...turnedOff } };
}

module.exports = profiles();
