"""The one path of every scene write: an audit line, one undo step, a diff, and a rollback on failure."""
