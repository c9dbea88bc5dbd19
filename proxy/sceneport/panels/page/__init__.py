"""An attached page: its frames, elements, dialogs and logs, and what can be read from it or run in it."""
