// A reporter for @playwright/test that writes a line for each test. Under playwright-bdd, it names the scenario.

const fs = require('node:fs');
const path = require('node:path');

const MAX_ATTACHMENT_BYTES = 10 * 1024 * 1024;
// The first failure is the one that a monitor reports, and its trace may be large.
const MAX_FIRST_FAILURE_BYTES = 64 * 1024 * 1024;

class Reporter {
  constructor() {
    this.generated = new Map();
    fs.writeFileSync(process.env.WAYLINE_SUITE_REPORT, '');
  }

  onBegin(config) {
    this.configFolder = config.configFile ? path.dirname(config.configFile) : process.cwd();
  }

  onError(error) {
    const message = error.message ?? error.value;
    console.error(message);
    this.write({ error: message });
  }

  onTestEnd(test, result) {
    const { feature, scenario } = this.scenarioOf(test);
    const steps = scenario ? gherkinSteps(result.steps, scenario.steps) : ownSteps(result.steps);
    const parts = steps.map((step) => ({ text: step.title, durationMs: Math.max(step.duration, 0), ...outcome(step.error) }));
    const status = statusOf(test, result);
    if (status === 'failed' && parts.every((part) => part.status === 'passed')) {
      const failure = outcome(result.error ?? { message: `the test ${result.status}, which it was not meant to` });
      // playwright-bdd starts no step for a text that it cannot match, so that is the next one.
      const isHook = scenario && failure.status !== 'undefined';
      parts.push(isHook ? { hook: 'Hook', ...failure } : { text: test.title, ...failure });
    }
    if (!scenario && !parts.length) parts.push({ text: test.title, durationMs: result.duration, status });
    const failing = parts.find((part) => part.status !== 'passed') ?? parts.at(-1);
    const room = status === 'failed' && !this.hasFailed ? MAX_FIRST_FAILURE_BYTES : MAX_ATTACHMENT_BYTES;
    this.hasFailed ||= status === 'failed';
    if (failing) failing.attachments = result.attachments.flatMap((attached) => attachment(attached, room));
    this.write({
      path: feature ?? test.location.file,
      line: scenario?.pickleLine ?? test.location.line,
      name: test.titlePath().slice(3).join(' › '),
      tags: test.tags,
      status: status === 'failed' ? 'passed' : status,
      parts: status === 'skipped' ? [] : parts,
    });
  }

  onEnd({ status }) {
    if (['passed', 'failed'].includes(status)) this.write({ finished: true });
  }

  // A file that bddgen wrote names its feature in the first line, and lists its scenarios at the end.
  scenarioOf(test) {
    const { file, line } = test.location;
    if (!this.generated.has(file)) {
      const text = fs.readFileSync(file, 'utf8');
      const feature = /^\/\/ Generated from: (.*)/.exec(text)?.[1];
      const scenarios = (text.match(/^\s*\{"pwTestLine".*\}/gm) ?? []).map((data) => JSON.parse(data));
      this.generated.set(file, { feature: feature && path.resolve(this.configFolder, feature), scenarios });
    }
    const { feature, scenarios } = this.generated.get(file);
    return { feature, scenario: scenarios.find((scenario) => scenario.pwTestLine === line) };
  }

  write(line) {
    fs.appendFileSync(process.env.WAYLINE_SUITE_REPORT, `${JSON.stringify(line)}\n`);
  }

  printsToStdio() {
    return true;
  }
}

function statusOf(test, result) {
  if (result.status === 'interrupted') return 'unknown';
  if (result.status === test.expectedStatus) return result.status === 'passed' ? 'passed' : 'skipped';
  return result.status === 'skipped' ? 'skipped' : 'failed';
}

// The steps that the test names, or else its actions and checks.
function ownSteps(steps) {
  const named = steps.filter((step) => step.category === 'test.step');
  return named.length ? named : steps.filter((step) => ['pw:api', 'expect'].includes(step.category));
}

// The steps of a Background run inside a hook.
function gherkinSteps(steps, planned) {
  const titles = new Set(planned.map((step) => step.textWithKeyword));
  const isGherkin = (step) => step.category === 'test.step' && titles.has(step.title);
  return steps.flatMap((step) => (isGherkin(step) ? [step] : gherkinSteps(step.steps, planned)));
}

function outcome(error) {
  if (!error) return { status: 'passed' };
  const message = error.message ?? error.value ?? 'it failed';
  return { status: message.startsWith('Error: Missing step:') ? 'undefined' : 'failed', message };
}

function attachment({ name, contentType, body, path: file }, room) {
  const isReadable = file && fs.existsSync(file) && fs.statSync(file).size <= room;
  const content = body ?? (isReadable && fs.readFileSync(file));
  return content ? [{ name, mediaType: contentType, body: content.toString('base64') }] : [];
}

module.exports = Reporter;
