name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  version:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - name: Check that the tag is the version
        if: github.ref_type == 'tag'
        working-directory: packaging
        run: test "$GITHUB_REF_NAME" = "v$(python3 -c 'import product; print(product.VERSION)')"

  debian:
    needs: version
    runs-on: ubuntu-latest
    container:
      # Debian 12, since a .deb needs the libraries that it was built with, or later ones.
      image: python:3.11-bookworm
      # debootstrap makes devices and mounts.
      options: --privileged
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v6
      - name: Install the tools
        run: |
          apt-get update
          xargs apt-get install -y --no-install-recommends < packaging/linux/build-packages.txt
      - name: Build
        run: python packaging/build.py
      - name: Install on a minimal Debian, run self-test and the smoke check, and uninstall
        run: |
          debootstrap --variant=minbase bookworm /tmp/debian
          xvfb-run --server-args="-screen 0 1366x768x24 -ac" \
            python packaging/check.py dist/*.deb --root /tmp/debian
      - uses: actions/upload-artifact@v7
        with:
          name: debian
          path: dist/*
          if-no-files-found: error

  windows-and-macos:
    needs: version
    strategy:
      fail-fast: false
      matrix:
        os: [windows-2025, macos-15, macos-15-intel]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Install NSIS
        if: runner.os == 'Windows'
        run: choco install nsis --yes --no-progress
      - name: Build
        run: python packaging/build.py
      - name: Install, run self-test and the smoke check, and uninstall
        run: python packaging/check.py dist/*
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.os }}
          path: dist/*
          if-no-files-found: error

  draft:
    needs: [version, debian, windows-and-macos]
    # With whichever installers passed, so that one platform never holds back the others.
    if: ${{ !cancelled() && github.ref_type == 'tag' && needs.version.result == 'success' }}
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum lasttake* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --generate-notes lasttake* SHA256SUMS
