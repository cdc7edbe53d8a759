name: Tests and apps

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: python tools/check.py
      - if: failure()
        uses: actions/upload-artifact@v7
        with:
          name: golden-failures-${{ matrix.os }}
          path: golden-failures
          if-no-files-found: ignore

  app:
    if: startsWith(github.ref, 'refs/tags/')
    needs: test
    strategy:
      matrix:
        include:
          # An app needs the glibc that built it or a later one, so Linux builds in an old system.
          - os: ubuntu-latest
            container: ubuntu:22.04
          - os: windows-latest
          - os: macos-15
          - os: macos-15-intel
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 20
    steps:
      - if: matrix.container
        env:
          DEBIAN_FRONTEND: noninteractive
        run: |
          apt-get update -qq
          apt-get install -y -qq binutils ca-certificates libsqlite3-0 libxext6 xvfb
          # The runner's own cache holds Pythons that need its newer glibc.
          echo "AGENT_TOOLSDIRECTORY=/opt/tools" >> "$GITHUB_ENV"
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: python tools/app.py
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.os }}
          path: dist/*
          if-no-files-found: error

  release:
    needs: app
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
