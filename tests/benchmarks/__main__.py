"""Runs the named benchmarks, or all, each in a process of its own. Fails if one breaks; a missed target is listed."""

import subprocess
import sys
from pathlib import Path

from tests.benchmarks.report import MISSED


def main(chosen: list[str]) -> int:
    files = sorted(Path(__file__).parent.glob("[!_]*.py"))
    names = [file.stem for file in files if '\nif __name__ == "__main__":' in file.read_text()]
    if unknown := set(chosen) - set(names):
        sys.exit(f"no benchmark is named {', '.join(sorted(unknown))}; there are {', '.join(names)}")
    missed, broken = [], []
    for name in chosen or names:
        print(f"\n== {name}", flush=True)
        command = [sys.executable, "-u", "-m", f"tests.benchmarks.{name}"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
            for line in process.stdout:
                print(line, end="", flush=True)
                if line.startswith(MISSED):
                    missed.append(f"  {name}:{line.removeprefix(MISSED)}")
        if process.returncode:
            broken.append(name)
    print(f"\n== targets missed: {len(missed)}\n", *missed, sep="", end="")
    if broken:
        print(f"== did not finish: {', '.join(broken)}")
    return 1 if broken else 0


sys.exit(main(sys.argv[1:]))
