"""Numbers, chances and dates in words."""
