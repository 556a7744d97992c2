"""A local copy of each company's books, since QuickBooks meters reads."""

from app.mirror.mirror import Mirror

__all__ = ["Mirror"]
