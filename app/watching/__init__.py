"""What an operator sees: logs, metrics and the doctor's checks."""
