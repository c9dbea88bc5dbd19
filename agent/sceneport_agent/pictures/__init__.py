"""Framing and encoding pictures, for every host."""
