"""Files that come into a scene or leave it: their formats, and the rules for writing them."""
