"""From launch to a window on an open collection."""
