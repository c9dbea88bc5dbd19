"""Declaring an operation, and the checks that every call passes on its way to one."""
