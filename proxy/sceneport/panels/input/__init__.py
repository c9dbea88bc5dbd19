"""Mouse and keyboard input for a page."""
