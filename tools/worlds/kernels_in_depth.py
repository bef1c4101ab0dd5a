"""Spaces of functions, Mercer's expansion, string kernels and approximate features.

Where a point stands in a subscript, as in k_x, the points are 1, 2, 3, ... and a
function is its vector of weights on their features.
"""

from itertools import product

import numpy as np
from scipy.linalg import sqrtm
from sklearn.kernel_approximation import RBFSampler

from softmargin.kernels import RBF
from tools.worlds import world
from tools.worlds._draw import Array, Draw
from tools.worlds._svm import Instance, dual, near, objective, slope, solve

# Equally likely values with the first five moments of a standard normal variable.
NEARLY_NORMAL = np.sqrt(3) * np.array([-1, 0, 0, 0, 0, 1])


def _numbered(draw: Draw, features: Array) -> Instance:
    """Two different points, and the kernel of these features."""
    x, other = 1 + draw.rng.permutation(len(features))[:2]
    gram = features @ features.T
    return {"x": x, "x'": other, "k_": features, "k()": lambda a, b: gram[a - 1, b - 1]}


def _bumps(base: Instance, name: str, centres: Array, heights: Array) -> Instance:
    return {
        name: heights @ base["k_"][centres - 1],
        f"{name}()": lambda x: heights @ base["k()"](centres, x),
    }


@world
def sums_of_bumps(draw: Draw) -> Instance:
    """Sometimes g is the bump on x, or that less the bump on x'."""
    base = _numbered(draw, draw.array(5, 3))
    centres, others = 1 + draw.rng.integers(5, size=(2, 3))
    centres, beta = draw.choice(
        (centres, draw.array(3)),
        (centres, draw.array(3)),
        (np.array([base["x"]]), draw.array(1)),
        (np.array([base["x"], base["x'"]]), np.array([1.5, -1.5])),
    )
    heights = draw.array(3)
    return {
        **base,
        **_bumps(base, "g", centres, beta),
        **_bumps(base, "h", others, heights),
        "x_": centres,
        "x'_": others,
        "beta": beta,
        "beta'": heights,
        "K": base["k()"](centres[:, None], centres),
        "t": draw.number(),
    }


@world
def search_among_functions(draw: Draw) -> Instance:
    (features, y), C = draw.data(), draw.penalty()
    best = solve(features, y, C)
    g, b = near(draw, best.w, best.b)
    return {
        "unknowns": "g b",
        "x_": features,
        "y_": y,
        "C": C,
        "g": g,
        "g()": lambda x: g @ x,
        "b": b,
        "objective": objective(features, y, C)(g, b),
        "optimum": best.objective,
    }


@world
def two_bumps(draw: Draw) -> Instance:
    beta, pair = draw.array(2), [[0], [1]]
    return {"beta": beta, "g": beta @ np.linalg.cholesky(RBF(np.log(2))(pair, pair))}


@world
def rbf_function(draw: Draw) -> Instance:
    """Bumps on x and x'. Opposite heights on close points nearly attain the slope."""
    kernel, x = RBF(draw.number(0.1, 2)), draw.array(2)
    pair = np.array([x, x + draw.choice(0.1, 1) * draw.array(2, low=0.2)])
    beta = draw.choice(draw.array(2), np.array([3, -3]))
    return {
        "gamma": kernel.gamma,
        "x": pair[0],
        "x'": pair[1],
        "g": beta @ np.linalg.cholesky(kernel(pair, pair)),
        "g()": lambda x: kernel([x], pair)[0] @ beta,
    }


@world
def eigenfunctions(draw: Draw) -> Instance:
    """The points are equally likely, and a_r is the mean of g times psi_r."""
    base = sums_of_bumps(draw)
    n, rank = base["k_"].shape
    vectors, singular, _ = np.linalg.svd(base["k_"], full_matrices=False)
    psi = vectors.T * np.sqrt(n)
    return base | {
        "ranget": range(1, n + 1),
        "ranger": range(1, rank + 1),
        "lambda_": singular**2 / n,
        "psi_()": lambda r, x: psi[r - 1, x - 1],
        "a_": psi @ base["k_"] @ base["g"] / n,
    }


@world
def two_strings(draw: Draw) -> Instance:
    """Strings of two letters. The kernel counts the pairs of places that match."""
    p = 1 + draw.index(3)
    every_piece = list(product(range(2), repeat=p))

    def pieces(x: Array) -> list[tuple[int, ...]]:
        return [tuple(x[start : start + p]) for start in range(len(x) - p + 1)]

    def direction(x: Array) -> Array:
        counts = np.array([pieces(x).count(s) for s in every_piece])
        return counts / np.linalg.norm(counts)

    return {
        "x": draw.rng.integers(2, size=7),
        "x'": draw.rng.integers(2, size=5),
        "ranges": every_piece,
        "N_()": lambda s, x: pieces(x).count(s),
        "k()": lambda a, b: sum(s == t for s, t in product(pieces(a), pieces(b))),
        "hat k()": lambda a, b: direction(a) @ direction(b),
    }


def _projected(features: Array, m: int) -> Array:
    """Each row's projection on the span of the first m."""
    return features @ np.linalg.pinv(features[:m]) @ features[:m]


@world
def landmarks(draw: Draw) -> Instance:
    """The first m points are the landmarks."""
    features, m = draw.array(6, 4), 1 + draw.index(3)
    base, chosen, beta = _numbered(draw, features), np.arange(1, m + 1), draw.array(m)
    M, kept = features[:m] @ features[:m].T, _projected(features, m)
    draw.require(np.linalg.eigvalsh(M)[0] > 0.1)
    return {
        **base,
        **_bumps(base, "g", chosen, beta),
        "beta": beta,
        "M": M,
        "w": sqrtm(M) @ beta,
        "kappa()": lambda x: base["k()"](chosen, x),
        "tilde phi()": lambda x: np.linalg.solve(sqrtm(M), base["k()"](chosen, x)),
        "tilde k_": kept,
        "tilde k()": lambda a, b: kept[a - 1] @ kept[b - 1],
    }


@world
def nystrom_optimum(draw: Draw) -> Instance:
    """The landmarks span the first coordinates, and sometimes all of them."""
    (X, y), C = draw.data(d=3), draw.penalty()
    kept = X[:, : 1 + draw.index(3)]
    fit = solve(kept, y, C)
    return {
        "y_": y,
        "alpha": fit.alpha,
        "beta": fit.alpha * y,
        "K": X @ X.T,
        "tilde K": kept @ kept.T,
        "J^*": solve(X, y, C).objective,
        "tilde J": fit.objective,
        "D": dual(X, y, fit.alpha),
    }


@world
def mean_of_waves(draw: Draw) -> Instance:
    """Angles so small that five moments give each mean to within rounding."""
    gamma, x = draw.number(0.1, 2), draw.array(2)

    def c(t: float) -> float:
        return np.cos(t * NEARLY_NORMAL).mean()

    return {
        "t": draw.number() / 100,
        "rangeu": NEARLY_NORMAL,
        "c()": c,
        "c'()": lambda t: slope(c, t),
        "gamma": gamma,
        "x": x,
        "x'": x + draw.array(2) / 100,
        "rangeomega": np.sqrt(2 * gamma)
        * np.array([*product(NEARLY_NORMAL, repeat=2)]),
        "k()": lambda a, b: RBF(gamma)([a], [b])[0, 0],
    }


@world
def one_wave(draw: Draw) -> Instance:
    """The variances with phases (V) and with sines (paired) come from quadrature."""
    gamma, m, (x, other) = draw.number(0.1, 0.5), 2 + 2 * draw.index(5), draw.array(2)
    nodes, chances = np.polynomial.hermite_e.hermegauss(100)
    omega, chances = np.sqrt(2 * gamma) * nodes, chances / chances.sum()
    phases = np.linspace(0, 2 * np.pi, 5, endpoint=False)[:, None]
    shifted = 2 * np.cos(omega * x + phases) * np.cos(omega * other + phases)
    paired = np.cos(omega * (x - other))

    def variance(values: Array) -> float:
        return np.mean(values**2 @ chances) - np.mean(values @ chances) ** 2

    return {
        "x": x,
        "x'": other,
        "omega": draw.number(),
        "theta": draw.number(0, 6),
        "t": draw.number(),
        "m": m,
        "k": RBF(gamma)([[x]], [[other]])[0, 0],
        "V": variance(shifted) / m,
        "paired": variance(paired) / (m / 2),
    }


@world
def fourier_features(draw: Draw) -> Instance:
    x, m = draw.array(2), 1 + draw.index(4)
    sampler = RBFSampler(n_components=m, random_state=draw.seed).fit([x])
    return {
        "x": x,
        "m": m,
        "omega_": sampler.random_weights_.T,
        "theta_": sampler.random_offset_,
        "tilde phi_()": lambda r, x: sampler.transform([x])[0, r - 1],
    }


@world
def ramps(draw: Draw) -> Instance:
    """Corners lie on multiples of a tenth, so the integral is a finite sum."""
    centres, beta = draw.array(3, low=0), draw.array(3)
    values = np.minimum.outer(np.arange(21) / 10, centres) @ beta
    return {
        "x": centres[0],
        "x'": centres[1],
        "k()": np.minimum,
        "x_": centres,
        "beta": beta,
        "K": np.minimum.outer(centres, centres),
        "integral": 10 * (np.diff(values) ** 2).sum(),
    }
