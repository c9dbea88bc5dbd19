"""The artist's panel, and what it remembers."""
