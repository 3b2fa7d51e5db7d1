"""JQL, compiled to conditions on `Issue`. Every value in a query reaches SQLite as a bound parameter."""

from .compiler import Search, compile

__all__ = ["Search", "compile"]
