"""A task's items from a list or a gold set. `sampling` draws them from a corpus instead."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from hattr_core.annotation.tasks import Kind, Labels, Start, Task, item_of, kind_of, spoken
from hattr_core.attributes import TEN
from hattr_core.model import Item
from hattr_core.tables import UserFile
from hattr_core.tables.gold import Gold
from hattr_core.tables.phrases import read_phrases, read_words


@dataclass(frozen=True)
class Candidates:
    kind: Kind
    items: Sequence[Item]
    source: str
    labels: Mapping[Item, Labels] = field(default_factory=dict)

    @property
    def attributes(self) -> tuple[str, ...]:
        """The ten, and any others that the labels use."""
        return (*TEN, *sorted(set().union(*self.labels.values()).difference(TEN)))

    def task(self, name: str, attributes: tuple[str, ...], guidelines: str, start: Start) -> Task:
        offered = frozenset(attributes)
        labels = {item: ticked & offered for item, ticked in self.labels.items()}
        items = tuple(dict.fromkeys(self.items))
        name = " ".join(name.split())
        return Task(name, self.kind, attributes, items, guidelines, start, labels, self.source)


def from_gold(gold: Gold) -> Candidates:
    labels = {Item(*words): ticked for words, ticked in gold.labels.items()}
    return Candidates(kind_of(next(iter(labels))), list(labels), gold.name, labels)


def from_list(file: UserFile, kind: Kind) -> Candidates:
    r"""One item on each line, or a table with word columns. Repeats are dropped.

    >>> listed = from_list(UserFile("my.txt", b"Ball, soup\n\n2. idea\nball\n"), "noun")
    >>> [item.noun for item in listed.items]
    ['ball', 'soup', 'idea']
    """
    if kind == "phrase":
        items = [Item(*words) for words in read_phrases(file)]
    else:
        words = read_words(file, kind)
        items = [item_of("", word) if kind == "noun" else item_of(word, "") for word in words]
        items = list(filter(spoken, items))
    for item in items:
        if kind_of(item) != kind:
            raise file.error(f"“{spoken(item)}” is one word. Add the other, or judge single words.")
    return Candidates(kind, list(dict.fromkeys(items)), file.name)


def with_items(task: Task, items: Iterable[Item]) -> Task:
    return replace(task, items=tuple(dict.fromkeys([*task.items, *items])))
