"""A regular package, or the `tests` that pyblish-base installs would hide this folder."""
