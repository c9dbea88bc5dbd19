"""Noticing what changed in a Blender file."""
