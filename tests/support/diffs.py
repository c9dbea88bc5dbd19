"""Reading a diff in tests."""


def without_values(entries):
    """The entries of `modified` or `other`, for a test that is about which fields changed."""
    return [{key: value for key, value in entry.items() if key != "values"} for entry in entries]
