import pytest

from hattr_core.annotation.adjudication import adjudicate
from hattr_core.annotation.candidates import from_gold
from hattr_core.annotation.review import Answer, answers_of, disagreements, labelled_attributes
from hattr_core.annotation.tasks import Vote
from hattr_core.attributes import EVERYDAY, TEN
from hattr_core.evaluation.shipped import SHIPPED
from hattr_core.model import Item

SOUP = Item("hot", "soup")
TASTE, AGE = frozenset(["taste"]), frozenset(["age"])


def test_a_tied_item_is_listed_whichever_side_the_other_answer_takes():
    gold = answers_of(adjudicate([Vote("a", SOUP, TASTE | AGE), Vote("b", SOUP, AGE)]))
    assert gold[SOUP].text(EVERYDAY) == "age; tied on taste"
    for labels in (AGE, AGE | TASTE):
        assert disagreements(gold, {SOUP: Answer(labels)}, EVERYDAY)[0].disputed == TASTE
    assert disagreements(gold, {SOUP: Answer(AGE)}, ["age"])


def test_only_what_both_sides_have_a_say_on_is_compared():
    ours = {SOUP: Answer(TASTE | AGE, reading="idiom")}
    assert not disagreements(ours, {SOUP: Answer(TASTE)}, TEN)
    assert disagreements(ours, {SOUP: Answer(TASTE, reading="literal")}, TEN)


@pytest.mark.parametrize(
    ("key", "has_age"), [("wordnet-adjectives", True), ("sampled-nouns", False)]
)
def test_a_gold_set_has_no_say_on_attributes_that_it_was_not_labelled_with(key, has_age):
    task = from_gold(SHIPPED[key].gold(EVERYDAY)).task("T", EVERYDAY, "", "nothing")
    covered = labelled_attributes(task)
    assert ("size" in covered, "age" in covered, "loudness" in covered) == (True, has_age, False)
