"""The benchmark harness judges fairly. Nothing here depends on how long a fit takes."""

from dataclasses import replace
from pkgutil import resolve_name

import numpy as np
import pytest
from sklearn.svm import SVC, LinearSVC

import softmargin as sm
from benchmarks import __main__ as command
from benchmarks import everyday, kernel, parts, race
from benchmarks.gaps import Answer, Task
from benchmarks.workload import Unavailable, Workload, fit_race, problem_of
from softmargin.estimator import SoftMarginSVC

X, y = sm.datasets.gaussian_mixture(200)
RBF_TASK = Task(X, y, gamma=0.5)


def table(prepare):
    rows = race.rows(Workload("test", prepare), rounds=1)
    return [
        dict(zip(race.COLUMNS, row[2:-2].split(" | "), strict=True)) for row in rows
    ]


@pytest.mark.parametrize("loss", ["hinge", "squared_hinge"])
@pytest.mark.parametrize("gamma", [None, 0.5])
def test_the_outside_gap_agrees_with_the_certificate(gamma, loss):
    task, alpha = Task(X, y, 2, gamma, loss), np.full(200, 0.01)
    expected = sm.certify(problem_of(task), alpha, b=0.3).gap
    assert task.gap(Answer(alpha, 0.3)) == pytest.approx(expected, rel=1e-10)
    assert task.gap(Answer(alpha * (y > 0), 0.3)) == np.inf


@pytest.mark.parametrize(
    ("task", "make"),
    [
        (RBF_TASK, lambda: SVC(gamma=0.5)),
        (Task(X, y), lambda: LinearSVC(max_iter=10**5)),
    ],
)
def test_a_row_compares_at_a_gap_no_worse_than_the_peers(task, make):
    (row,) = table(lambda: fit_race(task, [("peer", make)]))
    assert row["Ratio"].endswith("×")
    assert float(row["Our gap"]) <= float(row["Peer's gap"]) < 1


def test_a_worse_gap_voids_the_row():
    fair = fit_race(RBF_TASK, [("SVC", lambda: SVC(gamma=0.5))])
    lazy = replace(fair, run=lambda tol: next(sm.trace(problem_of(RBF_TASK), "smo")))
    assert "void" in table(lambda: lazy)[0]["Ratio"]


def test_what_is_missing_is_named_in_its_row(monkeypatch):
    def absent():
        raise Unavailable("not installed")

    (row,) = table(lambda: fit_race(RBF_TASK, [("rival", absent)]))
    assert row["Peer"] == "rival: not installed" and not row["Ratio"]
    monkeypatch.delenv("SOFTMARGIN_REFERENCE_DATA", raising=False)
    (a9a,) = (workload for workload in kernel.WORKLOADS if "a9a" in workload.name)
    assert "SOFTMARGIN_REFERENCE_DATA" in table(a9a.prepare)[0]["Peer"]


def test_the_command_runs_the_rows_that_are_named(capsys):
    command.main(["--quick", "rbf 2000x20"])
    rows = [line for line in capsys.readouterr().out.splitlines() if "| SVC |" in line]
    assert len(rows) == 1 and rows[0].startswith("| RBF 2,000 × 20 |")
    with pytest.raises(SystemExit):
        command.main(["no such row"])
    assert "RBF a9a" in capsys.readouterr().err


def test_an_everyday_race_refuses_a_fit_that_is_not_certified():
    def unreachable(kind):
        return kind(tol=1e-20, max_iter=1) if kind is SoftMarginSVC else kind()

    with pytest.raises(sm.ConvergenceWarning):
        everyday.race(unreachable, X, y)


@pytest.mark.parametrize("part", parts.PARTS, ids=lambda part: part.title)
def test_each_switch_changes_a_name_that_the_solvers_have(part):
    assert resolve_name(f"softmargin.{part.name}") != part.value


def test_a_part_that_a_proof_needs_is_shown_to():
    def prepare():
        return lambda: sm.solve(problem_of(RBF_TASK)).status == "converged"

    part = parts.Part("Direct", "_fast.auto.solve_direct", lambda *_: (), "", prepare)
    assert parts.row(part, seconds=0)[-1].endswith("not certified")
