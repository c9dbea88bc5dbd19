"""A studio's own commands."""
