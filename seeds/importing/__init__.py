"""A seed from the vendors' own JSON, with its ids and relations, and without its personal data."""

from .importer import Imported, import_files

__all__ = ["Imported", "import_files"]
