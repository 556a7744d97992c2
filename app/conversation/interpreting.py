"""Temporary."""


def interpret(desk):
    return False
