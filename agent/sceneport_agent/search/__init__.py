"""Ranking a host's API against plain words."""
