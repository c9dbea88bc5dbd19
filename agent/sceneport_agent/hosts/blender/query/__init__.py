"""The fields and details that queries give."""
