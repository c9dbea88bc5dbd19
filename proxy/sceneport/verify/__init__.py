"""The host contract suite: what every adapter must do, checked in a running instance."""

from .runner import Report, Result, proves_the_host, run_suite

__all__ = ["Report", "Result", "proves_the_host", "run_suite"]
