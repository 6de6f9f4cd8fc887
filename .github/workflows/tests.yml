name: Tests

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: tests-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

jobs:
  linux: # also the linters, the types, the layers and the wheel
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: astral-sh/setup-uv@v7
        with: { python-version: "3.11" }
      - run: .ci/run

  other-systems:
    name: ${{ matrix.system }}
    strategy:
      fail-fast: false
      matrix:
        system: [windows, macos]
    runs-on: ${{ matrix.system }}-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: astral-sh/setup-uv@v7
        with: { python-version: "3.11" }
      - name: Install poppler, which reads the exported PDF files
        if: matrix.system == 'macos'
        run: brew install poppler
      - run: uv venv
      - run: uv pip install --requirement requirements.lock --editable .
      - run: uv run --no-sync pytest -n 2 -ra
