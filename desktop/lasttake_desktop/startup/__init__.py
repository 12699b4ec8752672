"""From launch to an open collection in a window."""
