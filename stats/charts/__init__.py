"""Charts, each with its figures as a table. templates/stats/chart.html shows one."""

from stats.charts.kinds import Chart, bar_chart, line_chart, rate_chart

__all__ = ["Chart", "bar_chart", "line_chart", "rate_chart"]
