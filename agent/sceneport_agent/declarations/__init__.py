"""The building blocks of a declaration: typed, described fields, and the check that follows from them."""
