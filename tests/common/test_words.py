"""Figures as they are written."""

from backstage.common import words


def test_rounding_never_makes_a_true_sentence_false():
    assert [words.p_is(p, 0.05) for p in (0.04999, 1e-9)] == ["p = 0.04999", "p < 0.0001"]
    assert [words.percent(x, 1) for x in (0, 1e-5, 0.99999, 1)] == [
        "0.0%",
        "<0.1%",
        ">99.9%",
        "100.0%",
    ]
    assert [words.signed(x) for x in (0, -1e-5, 0.013)] == ["0.00", "-0.001", "+1.30"]
