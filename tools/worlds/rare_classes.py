"""Weights, the measures of a classifier, calibration and costs."""

import numpy as np
from scipy.special import expit
from scipy.stats import norm
from sklearn import metrics
from sklearn.utils.class_weight import compute_class_weight

import softmargin as sm
from tools.worlds import world
from tools.worlds._draw import Array, Draw
from tools.worlds._svm import Instance, line, optimum_of, solve


def _means(X: Array, y: Array) -> Instance:
    return {"m_+": X[y > 0].mean(axis=0), "m_-": X[y < 0].mean(axis=0)}


@world
def confusion_matrix(draw: Draw) -> Instance:
    counts = {name: 1 + draw.index(9) for name in ("TP", "FN", "FP", "TN")}
    y = np.repeat([1, 1, 0, 0], list(counts.values()))
    flagged = np.repeat([1, 0, 1, 0], list(counts.values()))
    return counts | {
        "pi": y.mean(),
        "TPR": flagged[y == 1].mean(),
        "FPR": flagged[y == 0].mean(),
        "precision": y[flagged == 1].mean(),
    }


@world
def rare_class_ignored(draw: Draw) -> Instance:
    """An optimum with w = 0; beta is each multiplier's share of its class's total."""
    X, y = draw.data(d=draw.choice(1, 1, 2))
    draw.require(y.sum() <= 0)
    base = optimum_of(X, y, draw.penalty())
    draw.require(not base["w"].any())
    return base | _means(X, y) | {"beta": 2 * base["alpha"] / base["alpha"].sum()}


@world
def weighted_optimum(draw: Draw) -> Instance:
    X, y = draw.data()
    C, s = draw.penalty(), draw.array(len(y), low=0.5, high=3)
    fit = solve(X, y, C, weights=tuple(s))
    weighted = {"s": s, "alpha": fit.alpha, "J": fit.objective}
    return line(X, y, C, fit.w, fit.b) | weighted


@world
def balanced_weights(draw: Draw) -> Instance:
    X, y = draw.data()
    minus, plus = compute_class_weight("balanced", classes=np.unique(y), y=y)
    weights = {"s_+": plus, "s_-": minus, "s_": np.where(y > 0, plus, minus)}
    return line(X, y, draw.penalty(), X[0], 0.0) | _means(X, y) | weights


@world
def weight_on_the_line(draw: Draw) -> Instance:
    """The exercise's points; q is the largest share that a negative's bound allows."""
    s, y = draw.number(1, 1.4), np.array([-1, -1, -1, -1, 1, 1])
    fit = sm.exact.solve([0, 1, 2, 7, 3, 4], y, 1, weights=np.where(y > 0, s, 1))
    return {"s": s, "q": float(1 / sum(fit.alpha[:4]))}


@world
def ranked_pairs(draw: Draw) -> Instance:
    _, y = draw.data()
    scores = draw.array(len(y)).round()
    leads = scores[y > 0, None] - scores[y < 0]
    return {
        "n_+": len(leads),
        "n_-": len(leads.T),
        "W": (leads > 0).sum(),
        "T": (leads == 0).sum(),
        "AUC": metrics.roc_auc_score(y, scores),
    }


@world
def normal_scores(draw: Draw) -> Instance:
    """The chance p of a positive, by Bayes' rule, and the line through its log-odds."""
    minus, plus, f = draw.array(3)
    sigma, prevalence = draw.number(1, 2), draw.number(0.05, 0.6)

    def odds_against(f: float) -> float:
        densities = norm.pdf(f, [minus, plus], sigma) * [1 - prevalence, prevalence]
        return float(densities[0] / densities[1])

    B = np.log(odds_against(0))
    return {
        "mu_+": plus,
        "mu_-": minus,
        "sigma": sigma,
        "pi": prevalence,
        "f": f,
        "p": 1 / (1 + odds_against(f)),
        "A": np.log(odds_against(1)) - B,
        "B": B,
    }


@world
def sigmoid_likelihood(draw: Draw) -> Instance:
    _, y = draw.data()
    p = expit(draw.array(len(y)))
    return {"t": (y + 1) / 2, "p": p, "L": -np.log(np.where(y > 0, p, 1 - p).prod())}


@world
def costly_misses(draw: Draw) -> Instance:
    """`flag` says whether flagging has the lower expected cost."""
    p, c = draw.number(0, 0.7), draw.number(0.5, 5)
    return {"p": p, "c": c, "flag": 1 - p < c * p}
