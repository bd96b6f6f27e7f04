"""`wayline check` beside `cucumber-js --dry-run`, and beside itself on ten times the input.

The suite is generated from a fixed seed: 2,000 scenarios of 7 steps in 100 files, and 1,000 JavaScript definitions
that share a small vocabulary. A fifth start with a parameter, and a tenth are regular expressions. Nearly every step's
text is distinct, and each matches exactly one definition. Both tools run as whole processes, in turn, and each must
report every scenario as bound; the figures are the best of five runs' wall and CPU times, and the peak resident
memory. Wayline's modules are compiled first, as an install leaves them. cucumber-js is installed from npm.
"""

import compileall
import itertools
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from tests.benchmarks.report import at_most, compare, figure, under
from tests.fixtures.npm import install_packages

CUCUMBER = "@cucumber/cucumber@12.9.0"
SCENARIOS, STEPS, DEFINITIONS, PER_FILE, RUNS = 2_000, 7, 1_000, 20, 5
VERBS = """adds removes opens closes edits saves prints shares locks moves copies sorts finds ships bills rates signs
pins tags lists joins splits audits renews merges"""
QUALITIES = (
    "new old open paid late draft shared local urgent hidden empty large small first last daily free void red due"
)
THINGS = """order cart invoice refund parcel coupon review address account ticket report basket wallet label quote offer
voucher receipt bundle return"""
FORMS = [
    ('"the user {0} {{int}} {1} {2}(s) for {{string}}"', 'the user {0} {number} {1} {2}s for "{name}"'),
    ('"I see that {{string}} {0} the {1} {2}"', 'I see that "{name}" {0} the {1} {2}'),
    ('"the admin {0} a/an {1} {2} worth {{float}}"', "the admin {0} a {1} {2} worth {number}.50"),
    ('"{{word}} {0} every {1} {2} in {{int}} days"', "{name} {0} every {1} {2} in {number} days"),
    ('"the shop {0} the {1} {2} named {{string}}"', 'the shop {0} the {1} {2} named "{name}"'),
] * 2
FORMS[-1] = (r'/^the clerk {0} (\d+) {1} {2} of "([^"]*)"$/', 'the clerk {0} {number} {1} {2} of "{name}"')


@dataclass
class Measured:
    seconds: float
    cpu_seconds: float
    megabytes: float
    output: str


def write_suite(folder: Path, scale: int) -> int:
    """Returns how many distinct steps it wrote."""
    chance = random.Random(7)
    phrases = chance.sample(list(itertools.product(*map(str.split, (VERBS, QUALITIES, THINGS)))), DEFINITIONS * scale)
    definitions = list(zip(itertools.cycle(FORMS), phrases))
    (folder / "features/steps").mkdir(parents=True)
    for start in range(0, len(definitions), 50):
        lines = ['const { Given } = require("@cucumber/cucumber");']
        lines += [
            f"Given({form[0].format(*words)}, function () {{}});" for form, words in definitions[start : start + 50]
        ]
        (folder / f"features/steps/{start}.js").write_text("\n".join(lines))
    distinct = set()
    for start in range(0, SCENARIOS * scale, PER_FILE):
        lines = [f"Feature: Area {start}"]
        for scenario in range(start, start + PER_FILE):
            lines.append(f"\n  @promise:PR-{scenario}\n  Scenario: Case {scenario}")
            for keyword, (form, words) in zip(
                ["Given", "And", "When", "And", "Then", "And", "And"], chance.sample(definitions, STEPS), strict=True
            ):
                text = form[1].format(*words, number=chance.randrange(10_000), name=f"n{chance.randrange(10_000)}")
                distinct.add(text)
                lines.append(f"    {keyword} {text}")
        (folder / f"features/{start}.feature").write_text("\n".join(lines) + "\n")
    return len(distinct)


def measure(command: list[str], folder: Path) -> Measured:
    started = time.perf_counter()
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as process:
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, output[-2000:]
    megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    return Measured(time.perf_counter() - started, usage.ru_utime + usage.ru_stime, megabytes, output)


def check(folder: Path, scale: int) -> Measured:
    run = measure([str(Path(sys.executable).with_name("wayline")), "check", "features", "--json"], folder)
    report = json.loads(run.output)
    assert (report["scenarios"], report["definitions"]) == (SCENARIOS * scale, DEFINITIONS * scale)
    return run


def dry_run(folder: Path) -> Measured:
    run = measure(["node_modules/.bin/cucumber-js", "--dry-run", "--format", "summary"], folder)
    assert f"{SCENARIOS} scenarios ({SCENARIOS} skipped)" in run.output, run.output[-2000:]
    return run


def main() -> None:
    for folder in ("service", "tui", "workers"):
        compileall.compile_dir(Path(__file__).parents[2] / folder, quiet=1)
    with tempfile.TemporaryDirectory() as temporary:
        small, large = Path(temporary, "small"), Path(temporary, "large")
        distinct = write_suite(small, 1)
        write_suite(large, 10)
        (small / "node_modules").symlink_to(install_packages(CUCUMBER) / "node_modules")
        rounds = [(check(small, 1), dry_run(small), check(large, 10)) for _ in range(RUNS)]
    ours, theirs, tenfold = (min(runs, key=lambda run: run.seconds) for runs in zip(*rounds, strict=True))
    figure(f"distinct steps in {SCENARIOS:,} scenarios, for {DEFINITIONS:,} definitions", distinct)
    compare("wayline check, beside cucumber-js --dry-run", ours.seconds, theirs.seconds, "s", at_most(1 / 8))
    our_cpu, their_cpu, _ = (min(run.cpu_seconds for run in runs) for runs in zip(*rounds, strict=True))
    compare("its CPU time, beside that of cucumber-js", our_cpu, their_cpu, "s", at_most(1 / 8))
    figure("its memory", ours.megabytes, "MB", under(300))
    compare("its memory, beside that of cucumber-js", ours.megabytes, theirs.megabytes, "MB")
    compare("ten times the input, beside the input", tenfold.seconds, ours.seconds, "s", at_most(15))
    compare("its memory for ten times the input, beside the input", tenfold.megabytes, ours.megabytes, "MB")


if __name__ == "__main__":
    main()
