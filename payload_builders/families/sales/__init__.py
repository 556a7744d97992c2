"""Invoices and the other sales forms."""
