"""Values that were worked out without this library, and cases where LIBSVM errs."""

import numpy as np
import pytest
from pytest import approx
from sklearn.datasets import load_breast_cancer, load_diabetes
from sklearn.preprocessing import scale

import softmargin as sm
from softmargin.estimator import SoftMarginNuSVC, SoftMarginOneClassSVM, SoftMarginSVR
from softmargin.kernels import RBF

SIX = np.arange(6.0), np.array([0, 2, 1, 3, 4, 9.0])
EIGHT = sm.datasets.eight_points()
CANCER, BENIGN = load_breast_cancer(return_X_y=True)
CANCER = scale(CANCER)


@pytest.mark.parametrize(
    ("C", "epsilon", "w", "interval", "J"),
    [
        (1, 0.5, 1, (0.5, 0.5), 4.5),
        (0.1, 0.5, 2 / 3, (5 / 6, 5 / 6), 34 / 45),
        (1, 5, 0, (4, 5), 0),
        (1, 4.5, 0, (4.5, 4.5), 0),
    ],
)
def test_six_points_by_hand(C, epsilon, w, interval, J):
    fit = sm.solve(sm.RegressionProblem(*SIX, C, epsilon))
    assert (*fit.w, *fit.certificate.b_interval) == approx((w, *interval))
    assert fit.objective == approx(J) == fit.w @ fit.w / 2 + C * fit.slack.sum()
    assert fit.z == approx(SIX[1] - fit.predict(SIX[0]))


def test_a_regressions_multipliers_are_signed():
    problem = sm.RegressionProblem(*SIX, 0.1, 0.5)
    alpha = sm.solve(problem).alpha
    assert alpha == approx([-1 / 10, 1 / 90, -1 / 10, 0, 4 / 45, 1 / 10])
    assert " ".join(sm.kinds(problem, alpha)) == "bound free bound zero free bound"


@pytest.mark.parametrize("shift", [(1e4, 0), (1e9, 0), (0, 1e12), (1e9, 1e12)])
def test_regression_far_from_the_origin(shift):
    model = SoftMarginSVR(kernel="linear", C=10, epsilon=0.5)
    model.fit(SIX[0][:, None] + shift[0], SIX[1] + shift[1])
    assert model.coef_[0] == approx([1])


@pytest.mark.parametrize("unit", [1e-40, 1e-6, 1e7, 1e40])
def test_the_targets_unit_changes_nothing(unit):
    fit = sm.solve(sm.RegressionProblem(SIX[0], unit * SIX[1], 0.1 * unit, unit / 2))
    assert (fit.w[0] / unit, fit.objective / unit**2) == approx((2 / 3, 34 / 45))


def test_diabetes():
    X, y = load_diabetes(return_X_y=True)
    X, kernel = scale(X), RBF(0.1)
    linear = sm.solve(sm.RegressionProblem(X, y, 1, 10))
    assert linear.objective == approx(15850.738, abs=1e-3)
    curved = sm.solve(sm.RegressionProblem(X, y, 100, 10, kernel=kernel), tol=1e-9)
    assert curved.objective == approx(1189498.82, abs=0.01)
    fit = sm.solve(sm.NuRegressionProblem(X, y, 100, 0.5, kernel=kernel), tol=1e-9)
    assert fit.objective == approx(1345316.48, abs=0.01)
    assert (fit.epsilon, fit.b) == approx((26.632, 171.961), abs=1e-3)


@pytest.mark.parametrize(
    ("nu", "C"), [(9 / 16, 1), (5 / 8, 1 / 2), (7 / 8, 8 / 65), (3 / 4, 2 / 9)]
)
def test_nu_gives_the_classifier_at_one_over_rho(nu, C):
    model = SoftMarginNuSVC(kernel="linear", nu=nu).fit(*EIGHT)
    assert 1 / model.rho_ == approx([C])
    problem, alpha = sm.Problem(*EIGHT, C), np.zeros(8)
    alpha[model.support_] = abs(model.dual_coef_[0])
    assert sm.certify(problem, alpha, model.coef_, model.intercept_).gap < 1e-12


@pytest.mark.parametrize("nu", [0.5, 0.4, 1e-3])
def test_a_nu_at_which_the_hulls_meet_is_refused(nu):
    with pytest.raises(ValueError, match=r"hulls .* meet.*w = 0.*raise nu"):
        SoftMarginNuSVC(kernel="linear", nu=nu).fit(*EIGHT)


def test_a_nu_just_above_that_is_solved():
    model = SoftMarginNuSVC(kernel="linear", nu=0.5001).fit(*EIGHT)
    assert model.coef_[0] == approx([0.5, 0.5])


def test_nu_of_one_compares_the_means():
    X, y = EIGHT
    assert sm.solve(sm.NuProblem(X, y, 1)).w == approx(y @ X)
    model = SoftMarginOneClassSVM(nu=1).fit(CANCER)
    assert model.dual_coef_ == approx(1) and model.fit_status_ == 0
    assert (model.predict(CANCER) == 1).sum() == 1


def test_breast_cancer():
    kernel = RBF(1 / 30)
    one = sm.solve(sm.OneClassProblem(CANCER, 0.1, kernel=kernel))
    assert (one.objective, one.rho) == approx((-85.522560, 3.632596), abs=1e-6)
    two = sm.solve(sm.NuProblem(CANCER, 2 * BENIGN - 1, 0.2, kernel=kernel))
    assert (two.objective, two.rho) == approx((-62.196190, 1.744762), abs=1e-6)


@pytest.mark.parametrize(
    "options",
    [
        {"nu": 0.01, "gamma": 1},
        {"nu": 1e-4, "gamma": 0.1},
        {"nu": 0.05, "gamma": 1e-7},
        {"nu": 0.05, "gamma": 1e3},
        {"nu": 1e-3, "kernel": "linear"},
        {"nu": 0.01, "kernel": "poly"},
    ],
    ids=str,
)
def test_at_most_a_share_nu_of_the_training_rows_is_flagged(options):
    X = CANCER[:300] + 5
    model = SoftMarginOneClassSVM(**options).fit(X)
    one_by_one = np.concatenate([model.predict(row[None]) for row in X])
    for labels in (model.predict(X), one_by_one):
        assert (labels == -1).mean() <= options["nu"] <= len(model.support_) / 300


def test_one_class_about_the_origin_is_refused():
    with pytest.raises(ValueError, match=r"holds the origin.*w = 0.*RBF"):
        SoftMarginOneClassSVM(kernel="linear").fit(CANCER)


def test_a_tube_of_no_width_is_certified_at_a_C_far_above_its_multipliers():
    # The fit interpolates, so any C above 1e-5 has the same optimum.
    def fit(C):
        kernel = sm.kernels.RBF(1.0)
        problem = sm.RegressionProblem([0, 1, 2], [0, 1e-6, 5e-6], C, 0, kernel=kernel)
        return sm.solve(problem)

    assert fit(100).alpha == approx(fit(1e-4).alpha, rel=1e-6)
