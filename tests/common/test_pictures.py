"""Each figure draws the numbers that it is given."""

import re

import numpy as np
from matplotlib.colors import to_hex

from backstage.common.as_svg import BLUE, GREY, ORANGE, draw
from backstage.common.plots import Bar, Bars, Curves, Dots, Histogram, Interval, Intervals


def plotted(picture):
    return draw(picture).axes[0]


def test_every_run_is_visible_and_pairs_are_joined():
    a, b = np.array([1.0, 1, 1, 4]), np.array([2.0, 3, 5, 2])
    plot = plotted(Dots({"A": a, "B": b}, "x", list(zip(a, b, strict=True))))
    dots_a, mean_a, dots_b, mean_b, *joins = (line.get_xydata().tolist() for line in plot.lines)
    assert [x for x, _ in dots_a + dots_b] == [*a, *b]
    assert len({*map(tuple, dots_a + dots_b)}) == 8
    assert (mean_a[0][0], mean_b[0][0]) == (1.75, 3)
    assert [(start[0], end[0]) for start, end in joins] == list(zip(a, b, strict=True))
    assert sorted(end for join in joins for end in join) == sorted(dots_a + dots_b)


def test_a_long_name_keeps_its_middle():
    names = [f"bert-base-uncased_lr{i}e-5_batch32_warmup500_linear" for i in (1, 2)]
    plot = plotted(Dots(dict.fromkeys(names, np.array([1.0, 2])), "x"))
    assert [x.get_text().replace("\n", "") for x in plot.get_yticklabels()] == names


def test_the_other_figures_draw_their_numbers():
    plot = plotted(Intervals({"one": Interval(-1, 2, 4)}, "x", "95%"))
    assert [list(line.get_xdata()) for line in plot.lines] == [[-1, 4], [2], [0, 0]]
    plot = plotted(Bars({"p": Bar(30, "30%"), "q": Bar(70, "70%")}, "x", 100))
    assert [bar.get_width() for bar in plot.patches] == [30, 70]
    plot = plotted(Curves({"A": np.array([[1.0, 2], [3, 6]])}, "y", {1: "", 2: ""}))
    drawn = [line.get_xydata().tolist() for line in plot.lines]
    assert drawn == [[[1, 1], [2, 2]], [[1, 3], [2, 6]], [[1, 2], [2, 4]]]


def test_the_labs_figure_has_the_truth_and_colours_the_intervals_that_miss_it():
    rows = {"a": Interval(-2, -1, 0.5), "b": Interval(0.5, 1, 2), "c": Interval(1.5, 2, 3)}
    plot = plotted(Intervals(rows, "x", "95%", truth=1))
    assert [line.get_color() for line in plot.lines[:6:2]] == [ORANGE, BLUE, ORANGE]
    assert [line.get_xdata()[0] for line in plot.lines[6:]] == [0, 1]


def test_a_histogram_has_its_zero_and_its_height_and_colours_only_what_is_mostly_extreme():
    values = np.array([1.0, 2, 2, 2, 3, 3, 3])
    marked = np.array([True, True, False, False, True, True, False])
    histogram = Histogram(values, marked, 3, "x", "number of swaps", "far")
    plot = plotted(histogram)
    assert [bar.get_height() for bar in plot.patches] == [0, 1, 3, 3]
    assert [to_hex(bar.get_facecolor()).upper() for bar in plot.patches[1:]] == [BLUE, GREY, BLUE]
    assert [line.get_xdata()[0] for line in plot.lines] == [3, 0]
    assert plot.get_ylabel() == "number of swaps"
    assert re.fullmatch(" +#+:+#+ *", histogram.lines()[5])


def test_the_verdict_s_interval_is_drawn_below_its_gaps():
    gaps = {"B - A": np.array([1.0, 3])}
    plot = plotted(Dots(gaps, "x", (), "one seed", Interval(-4, 2, 8), "95% interval"))
    assert [list(line.get_xdata()) for line in plot.lines[2:]] == [[-4, 8], [2], [0, 0]]
    assert [label.get_text() for label in plot.get_yticklabels()] == ["B - A", "95% interval"]


def test_the_labs_figure_marks_the_significant_ones_and_explains_both_lines():
    rows = {"a": Interval(-2, -1, 0.5), "b": Interval(0.5, 1, 2), "c": Interval(-3, -2, -1)}
    figure = draw(Intervals(rows, "x", "95%", truth=1))
    assert [dot.get_marker() for dot in figure.axes[0].lines[1:6:2]] == ["o", "*", "*"]
    legend = [text.get_text() for text in figure.legends[0].get_texts()]
    assert {"zero", "the true gap"} < set(legend)
    assert any("significant" in text for text in legend)
