"""The rules and defaults of each entity: they turn a request into the record that QuickBooks would store."""
