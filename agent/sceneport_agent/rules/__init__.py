"""A studio's rules for what a write may do: reading them, and judging each write by its effect."""
