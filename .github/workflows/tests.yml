name: Tests

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  linux:
    name: Everything, on Debian
    runs-on: ubuntu-latest
    timeout-minutes: 60
    container:
      image: debian:12 # the tests expect its Blender and its package names
      options: --init --shm-size 1g
    steps:
      - run: apt-get update && apt-get install --yes bzip2 ca-certificates git python3 python3-venv
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v2 # for the other Pythons
        with:
          init-shell: none
      - run: .ci/run

  desktop:
    name: The quick tests and Blender's contract, on ${{ matrix.system }}
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        include:
          - system: windows-latest
            programs: .venv/Scripts
          - system: macos-latest
            programs: .venv/bin
    defaults:
      run:
        shell: bash
    env:
      PROGRAMS: ${{ matrix.programs }}
    steps:
      - run: git config --global core.autocrlf false # snapshots are compared byte for byte
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - run: python .dev/test.py --quick
      - if: ${{ !cancelled() }}
        run: |
          "$PROGRAMS/python" -m pip install "bpy>=5.3,<5.4"
          "$PROGRAMS/sceneport" verify --launch blender
