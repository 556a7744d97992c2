"""Takes confirmed cards to QuickBooks exactly once, and reads them back."""

from app.posting.poster import Posters

__all__ = ["Posters"]
