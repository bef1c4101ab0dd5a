"""Print the benchmark tables in Markdown, each row as it finishes."""

import argparse
import platform
from collections.abc import Callable, Sequence
from importlib import import_module
from importlib.metadata import version
from shutil import which

import psutil

from . import everyday, fresh, parts, race

MODULES = ("kernel", "linear", "family")
EVERYDAY = "Everyday tables"
PACKAGES = ("numpy", "scipy", "numba", "scikit-learn")


def _explorers() -> str:
    if not which("chromium"):
        return "Left out: this needs chromium on PATH."
    return import_module("benchmarks.explorers").report()


# The tables that follow the races.
REPORTS: dict[str, Callable[[], str]] = {
    "Parts of the solvers": parts.report,
    "Compile time": fresh.compile_report,
    "Memory": fresh.memory_report,
    "Explorers": _explorers,
}


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument(
        "filters", nargs="*", help="run the rows whose names contain any of these"
    )
    parser.add_argument(
        "--quick", action="store_true", help="one round, of the short rows by default"
    )
    options = parser.parse_args(arguments)

    def wanted(name: str, quick: bool = False) -> bool:
        if options.filters:
            return any(_plain(part) in _plain(name) for part in options.filters)
        return quick or not options.quick

    known = [w for m in MODULES for w in import_module(f"benchmarks.{m}").WORKLOADS]
    names = [*(workload.name for workload in known), *REPORTS, EVERYDAY]
    for part in options.filters:
        if not any(_plain(part) in _plain(name) for name in names):
            parser.error(f"no row matches {part!r}; the rows are:\n" + "\n".join(names))

    print(_setting(), flush=True)
    if wanted(EVERYDAY):
        print(f"\n### {EVERYDAY}\n", flush=True)
        for row in everyday.report():
            print(row, flush=True)
    if workloads := [w for w in known if wanted(w.name, w.quick)]:
        print("\n" + race.header(), flush=True)
    for workload in workloads:
        for row in race.rows(workload, 1 if options.quick else race.ROUNDS):
            print(row, flush=True)
    for name, report in REPORTS.items():
        if wanted(name):
            print(f"\n### {name}\n\n{report()}", flush=True)


def _plain(name: str) -> str:
    """Let 10000x20 match 10,000 × 20."""
    return name.lower().replace("×", "x").replace(",", "").replace(" ", "")


def _setting() -> str:
    machine = f"{platform.system()} {platform.machine()}, {psutil.cpu_count()} cores"
    versions = ", ".join(f"{name} {version(name)}" for name in PACKAGES)
    return f"{machine}; Python {platform.python_version()}, {versions}."


if __name__ == "__main__":
    main()
