"""Mistakes that a user can mend. Each message gives the cause, the place and the remedy."""


class HattrError(Exception):
    """Shown to the user as it is, without a traceback."""


class InputError(HattrError):
    """A file, word or option cannot be used."""


class StoreError(HattrError):
    """A store or the annotation database is missing, damaged or too new."""


class SetupError(HattrError):
    """Something that the job needs is not installed or cannot be reached."""
