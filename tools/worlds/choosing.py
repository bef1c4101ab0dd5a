"""Changes of scale."""

from tools.worlds import world
from tools.worlds._draw import Draw
from tools.worlds._svm import Instance, line


@world
def rescaled_points(draw: Draw) -> Instance:
    """A line w on the points times s; v gives the same scores on the old points."""
    X, y = draw.data()
    s, w, b = draw.number(0.2, 3), draw.array(X.shape[1]), draw.number()
    return line(s * X, y, draw.penalty(), w, b) | {"x_": X, "s": s, "v": s * w}
