"""Count the records that cannot be read. A few are skipped, while many stop the build."""

from dataclasses import dataclass

from hattr_core.errors import InputError

ALWAYS_FEW = 3
FEW_WORDS = 200
MAX_SHARE = 0.1


@dataclass
class RecordCount:
    """The records of one file, or of a piece of it: JSON values, table rows or tokens."""

    name: str
    read: int = 0
    odd: int = 0
    untagged_words: int = 0  # in the odd records of a tagged file
    first_problem: str = ""

    def skip(self, line: int, problem: str) -> None:
        """Count an odd record, and remember what was wrong with the file's first."""
        self.odd += 1
        self.first_problem = self.first_problem or f"{self.name}, line {line}: {problem}"

    def add(self, later: "RecordCount") -> None:
        """Add the count of the file's next piece."""
        self.read += later.read
        self.odd += later.odd
        self.untagged_words += later.untagged_words
        self.first_problem = self.first_problem or later.first_problem

    def check(self) -> None:
        """Raise InputError if a whole file has too many odd records to be trusted."""
        words = self.read + self.untagged_words
        if self.untagged_words > min(self.read, max(FEW_WORDS, MAX_SHARE * words)):
            raise InputError(
                f"{self.first_problem}. {self.untagged_words:,} of the file's {words:,} words have "
                "no tag, which is too many to skip. Tag them, or keep them in a file of their own."
            )
        total = self.read + self.odd
        if self.odd > self.read or self.odd > max(ALWAYS_FEW, MAX_SHARE * total):
            raise InputError(
                f"{self.first_problem}. {self.odd:,} of the file's {total:,} records cannot be "
                "read, which is too many to skip. Mend or remove them."
            )
