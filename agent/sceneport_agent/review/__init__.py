"""What waits for the person: proposed edits, and requests to allow one call."""
