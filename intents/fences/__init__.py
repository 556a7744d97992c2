"""Checks a model's proposal against the scan. What only its opinion decides comes out as something to ask.

The shorthand reader can take only steps that pass the same fences, so they are written once, in `shorthand.steps`,
and a proposal is measured against those steps here.
"""
