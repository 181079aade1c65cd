"""pygal's plots, less three habits that take over half of their time. The pictures are the same."""

from typing import Any

import pygal

# For each series, pygal asks `dir()` for the same names a hundred times.
_SERIES_OPTIONS = [name for name in dir(pygal.config.SerieConfig()) if not name.startswith("__")]
pygal.config.SerieConfig.__dir__ = lambda self: _SERIES_OPTIONS

pygal.svg.Svg.add_scripts = lambda self: None  # no script can run in an image


class _DrawnOnce:
    """pygal looks up each attribute in Python, to keep one drawing's state from the next.

    Here that state becomes the plot's own attributes, so a plot can be rendered only once.
    """

    __getattribute__ = object.__getattribute__

    def __setattr__(self, name: str, value: Any) -> None:
        if name == "state" and value:
            self.__dict__ = vars(value)
        object.__setattr__(self, name, value)


class XY(_DrawnOnce, pygal.XY):
    pass


class Histogram(_DrawnOnce, pygal.Histogram):
    pass
