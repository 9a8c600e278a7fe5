import krippendorff
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import cohen_kappa_score
from statsmodels.stats.inter_rater import aggregate_raters, fleiss_kappa

from hattr_core.annotation.adjudication import adjudicate, gold_of, gold_table
from hattr_core.annotation.agreement import agreement, pairwise, per_attribute
from hattr_core.annotation.tasks import Decision, Vote
from hattr_core.model import Item

NAMES = ("color", "size", "taste")
SOUP, BALL = Item("hot", "soup"), Item("red", "ball")


def vote(who, item, *labels, **rest):
    return Vote(who, item, frozenset(labels), **rest)


@st.composite
def panels(draw):
    """Annotators × items × attributes, with NaN where an item was skipped."""
    shape = draw(st.integers(2, 4)), draw(st.integers(2, 8)), len(NAMES)
    random = np.random.default_rng(draw(st.integers(0, 10_000)))
    ticks = (random.random(shape) < 0.4).astype(float)
    ticks[:, 0], ticks[:, 1] = 0, 1  # so that every measure is defined
    ticks[:, 2:][random.random(shape[:2])[:, 2:] < draw(st.sampled_from([0, 0.3]))] = np.nan
    return ticks


def votes_in(ticks):
    return [
        Vote(
            f"p{who}",
            Item("", f"noun{item}"),
            frozenset(name for name, tick in zip(NAMES, row, strict=True) if tick == 1),
            "skipped" if np.isnan(row[0]) else "judged",
        )
        for who, rows in enumerate(ticks)
        for item, row in enumerate(rows)
    ]


def reference(ticks):
    decisions = ticks.reshape(len(ticks), -1)
    complete = decisions[:, ~np.isnan(decisions).any(axis=0)]
    kappa = fleiss_kappa(aggregate_raters(complete.T.astype(int))[0])
    raw = np.mean([(a == b).mean() for i, a in enumerate(complete) for b in complete[:i]])
    return pytest.approx(
        [kappa, raw, krippendorff.alpha(decisions, level_of_measurement="nominal")]
    )


@settings(derandomize=True, max_examples=40, deadline=None)
@given(panels())
def test_measures_match_statsmodels_krippendorff_and_sklearn(ticks):
    votes = votes_in(ticks)
    found = agreement(votes, NAMES)
    measures = [found.fleiss_kappa, found.raw_agreement, found.krippendorff_alpha]
    assert [each.value for each in measures] == reference(ticks)
    assert found.items == (~np.isnan(ticks).any(axis=(0, 2))).sum()
    for place, row in enumerate(per_attribute(votes, NAMES).itertuples()):
        figures = [row.fleiss_kappa, row.raw_agreement, row.krippendorff_alpha]
        assert figures == reference(ticks[:, :, place])
    for row in pairwise(votes, NAMES).itertuples():
        pair = ticks[[int(row.first[1]), int(row.second[1])]].reshape(2, -1)
        first, second = pair[:, ~np.isnan(pair).any(axis=0)]
        assert row.cohen_kappa == pytest.approx(cohen_kappa_score(first, second))
        assert row.raw_agreement == pytest.approx((first == second).mean())


@pytest.mark.parametrize(
    ("votes", "reason", "raw"),
    [
        ([], "two annotators", None),
        ([vote("a", SOUP, "size")], "two annotators", None),
        ([vote("a", SOUP), vote("b", BALL)], "judged by everyone", None),
        ([vote("a", SOUP), vote("b", SOUP)], "every decision is the same", 1),
    ],
)
def test_undefined_kappa_gives_its_reason(votes, reason, raw):
    found = agreement(votes, NAMES)
    assert found.fleiss_kappa.value is found.krippendorff_alpha.value is None
    assert reason in found.fleiss_kappa.reason
    assert found.raw_agreement.value == raw


def test_majority_is_strict_and_counts_only_those_who_judged():
    votes = [
        vote("a", SOUP, "taste", "size"), vote("b", SOUP, "taste"), vote("c", SOUP),
        vote("a", BALL, "color", "size"), vote("b", BALL, "color"),
        vote("c", BALL, status="skipped"),
    ]  # fmt: skip
    outcomes = adjudicate(votes)
    assert gold_of(outcomes) == {SOUP: {"taste"}}
    assert (outcomes[1].majority, outcomes[1].tied) == ({"color"}, {"size"})


def test_a_decision_settles_a_tie_until_it_is_withdrawn():
    votes = [vote("a", BALL, "color"), vote("b", BALL)]
    ruling = Decision("c", BALL, frozenset(), "1")
    (outcome,) = adjudicate(votes, [ruling])
    assert outcome.gold == frozenset()
    assert outcome.ballot == {"a": {"color"}, "b": set()}
    assert gold_of(adjudicate(votes, [Decision("c", BALL, None, "2"), ruling])) == {}


def test_gold_of_single_words_has_one_word_column():
    table = gold_table(adjudicate([vote("a", Item("", "ball"), "size", "color")]), NAMES)
    assert table.to_dict("records") == [{"noun": "ball", "attributes": "color|size"}]
