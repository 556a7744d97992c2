"""Temporary."""


def checked_against_words(desk, request, plan, replaces):
    return plan


def preselection(desk, ask):
    return None
