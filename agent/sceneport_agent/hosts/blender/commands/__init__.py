"""Blender's operators and functions: running them, and searching for them."""
