"""The edits that every kind of data-block shares."""
