# Builds the packages for a tag such as v0.2.0, and attaches them to a draft release.
# This workflow has been linted, but has never run.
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
  package:
    strategy:
      fail-fast: false
      matrix:
        include:
          # Debian 12 is what we test on, and a program that is built there needs no newer C library.
          - { system: ubuntu-24.04, container: "rust:1.95-bookworm" }
          - { system: windows-2022, container: "" }
          - { system: macos-15, container: "" }
    runs-on: ${{ matrix.system }}
    container: ${{ matrix.container }}
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v6
      - if: runner.os != 'Linux'
        run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - if: runner.os == 'Linux'
        run: apt-get update && apt-get install -y dpkg-dev help2man
      - if: runner.os == 'macOS'
        run: brew install librsvg
      - run: packaging/build "$TAG"
        env:
          TAG: ${{ github.ref_type == 'tag' && github.ref_name || '' }}
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.system }}
          path: target/packages/*
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: package
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: packages
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" packages/* --draft --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
