"""Release 1.0.0 had plots of its own here. The site draws with pygal's."""

from pygal import XY, Histogram

__all__ = ["XY", "Histogram"]
