"""What the operations answer, as TypedDicts. Handlers, the Python client and the TypeScript types all use these."""
