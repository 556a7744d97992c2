"""Money in and out: payments, deposits, bills, expenses and transfers."""
