"""The difference between two scene files."""
