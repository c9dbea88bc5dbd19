"""Maya behind the interfaces that the agent finds by a module's name."""
