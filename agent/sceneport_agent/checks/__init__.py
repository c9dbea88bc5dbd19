"""What `check_scene` looks for, written once for all hosts."""
