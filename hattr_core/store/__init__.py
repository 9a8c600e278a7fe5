"""Read a store: the counts that the patterns found in a corpus. `store.building` writes one."""

from hattr_core.store.manifest import FORMAT_VERSION, Manifest
from hattr_core.store.reading import SHIPPED, Store

__all__ = ["FORMAT_VERSION", "SHIPPED", "Manifest", "Store"]
