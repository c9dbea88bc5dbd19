"""Running calls on the host's main thread: the queue, jobs, cancelling, and what a job prints."""
