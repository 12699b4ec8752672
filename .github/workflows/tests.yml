name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  debian:
    runs-on: ubuntu-latest
    # Its own Python, 3.11.2, is the oldest that players are likely to have.
    container: debian:12
    timeout-minutes: 30
    steps:
      - name: Install Python
        run: |
          apt-get update
          apt-get install -y --no-install-recommends ca-certificates git python3-venv
      - uses: actions/checkout@v6
      - run: bash .ci/run

  windows-and-macos:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-2025, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python run.py test
      - run: python run.py test -m slow
