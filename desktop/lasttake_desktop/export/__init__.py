"""Cards for use outside the app."""
