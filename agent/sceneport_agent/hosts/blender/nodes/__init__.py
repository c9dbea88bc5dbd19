"""Node graphs, the same on every release: their trees, node types, sockets, links and layout."""
