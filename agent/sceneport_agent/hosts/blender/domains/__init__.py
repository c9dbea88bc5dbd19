"""Blender's side of each domain of edits. A module is found by its name: see `Host.domain`."""
