"""Statements, documents and sign-offs: reading their files, and keeping what QuickBooks has no place for."""
