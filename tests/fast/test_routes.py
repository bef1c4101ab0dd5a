"""auto takes the routes that docs/solvers.md lists, and each ends in a certificate."""

import numpy as np
import pytest

import softmargin as sm
from softmargin._fast import auto
from softmargin._fast.kernel import solver
from softmargin._fast.linear import wide
from softmargin.kernels import RBF, Polynomial
from tests.fast.test_linear import dense, words

MODULES = {"direct": auto, "tall": auto, "proximal": auto, "wide": wide}


def far_apart_in_scale(n, d):
    X, y = dense(n, d)
    return X * np.where(np.arange(d) < 20, 1000, 0.01), y


ROUTES = {
    "small": (lambda: sm.Problem(*dense(300, 5), kernel=RBF(0.2)), ["direct"]),
    "tall": (lambda: sm.Problem(*dense(2000, 5)), ["tall"]),
    "sparse": (lambda: sm.Problem(*words(1000, 2000)), ["wide"]),
    "dense and wide": (lambda: sm.Problem(*dense(900, 1100)), ["kernel"]),
    "dense, wide and unscaled": (
        lambda: sm.Problem(*far_apart_in_scale(900, 1100)),
        ["kernel", "direct"],
    ),
    "nu, tall": (lambda: sm.NuProblem(*dense(2000, 5)), ["direct"]),
    "nu, wide": (lambda: sm.NuProblem(*dense(900, 300)), ["kernel"]),
    "kernel": (lambda: sm.Problem(*dense(2000, 5), kernel=RBF(0.2)), ["kernel"]),
    "low rank": (
        lambda: sm.Problem(*dense(3100, 3), 1000, kernel=Polynomial(3)),
        ["kernel", "direct"],
    ),
}


@pytest.mark.parametrize("route", ROUTES)
def test_the_shape_picks_the_solvers(route, monkeypatch):
    make, expected = ROUTES[route]
    used = {}
    for name, module in (MODULES | {"kernel": solver}).items():
        real = getattr(module, f"solve_{name}")

        def recorded(*given, name=name, real=real):
            used[name] = True
            return real(*given)

        monkeypatch.setattr(module, f"solve_{name}", recorded)
    assert sm.solve(make()).status == "converged"
    assert list(used) == expected
