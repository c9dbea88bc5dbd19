"""Headless hosts that do slow or risky work on a copy of the scene, so that the artist's own never has to."""
