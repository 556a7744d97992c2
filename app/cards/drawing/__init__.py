"""Draws a card from a plan's frozen payloads. The panel and the terminal show the result without interpreting it."""

from app.cards.drawing.card import draw_card

__all__ = ["draw_card"]
