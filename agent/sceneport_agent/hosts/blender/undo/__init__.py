"""Transactions on Blender's undo history."""
