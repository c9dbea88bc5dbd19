"""Finding the open panels: their debugging ports, and the hosts that they belong to."""
