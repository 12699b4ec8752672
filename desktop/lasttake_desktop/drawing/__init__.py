"""Boards, charts and pictures. Each paints what it is given."""
