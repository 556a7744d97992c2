"""Recurring templates."""
