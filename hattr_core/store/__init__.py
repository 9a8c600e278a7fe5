"""The precomputed store. Reading one imports nothing of `store.build`, which makes one."""

from hattr_core.store.manifest import FORMAT_VERSION, Manifest
from hattr_core.store.reading import SHIPPED, Store

__all__ = ["FORMAT_VERSION", "SHIPPED", "Manifest", "Store"]
