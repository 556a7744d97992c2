"""Why the battery can't go on."""


class BatteryError(Exception):
    """Its text says what to do."""
