"""Requests whose figures come from Stripe, a sheet, a contract, a statement or a document."""
