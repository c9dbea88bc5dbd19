"""Finding items by name or by filter, and paging through them. Written once over the Inspector interface."""
