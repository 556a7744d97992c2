"""Customers, vendors, items and accounts, and the saved rules about them."""
