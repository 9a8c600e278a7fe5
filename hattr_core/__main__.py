"""`python -m hattr_core` is the `hattr` command."""

from hattr_core.cli import main

if __name__ == "__main__":
    main()
