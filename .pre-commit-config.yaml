# Every hook runs a tool from .venv, so it has the version in the lock file and needs no network.
repos:
  - repo: local
    hooks:
      - id: ruff-check
        name: ruff check
        entry: python3 .dev/run.py ruff check --fix --force-exclude
        language: system
        types_or: [python, pyi]
        require_serial: true
      - id: ruff-format
        name: ruff format
        entry: python3 .dev/run.py ruff format --force-exclude
        language: system
        types_or: [python, pyi, markdown]
        require_serial: true
      - id: mypy
        name: mypy
        entry: python3 .dev/run.py mypy
        language: system
        files: ^(agent/|proxy/sceneport/|pyproject\.toml$)
        pass_filenames: false
      - id: lint-imports
        name: import contracts
        entry: python3 .dev/run.py lint-imports
        language: system
        files: ^(agent/|proxy/sceneport/|pyproject\.toml$)
        pass_filenames: false
      - id: lock-file
        name: the lock file is up to date
        entry: python3 .dev/run.py python .dev/check_lock.py
        language: system
        files: ^(pyproject\.toml|\.dev/requirements\.lock)$
        pass_filenames: false
