"""The part of the panel tools that has to run inside the host."""
