"""Journal entries, adjustments and their schedules."""
