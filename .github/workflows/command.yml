# Builds the `wardiary` command for each desktop, and keeps it with the run.
name: Command

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-latest, program: wardiary }
          - { runner: macos-latest, program: wardiary }
          - { runner: windows-latest, program: wardiary.exe }
    runs-on: ${{ matrix.runner }}
    steps:
      # Rules and wordings are compiled in, so Windows must not change their line endings.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: rustup update stable --no-self-update
      - run: cargo build --locked --release --bin wardiary
      # An artifact by itself loses the permission to run.
      - run: tar -cf wardiary.tar LICENSE-APACHE LICENSE-MIT -C target/release ${{ matrix.program }}
      - uses: actions/upload-artifact@v4
        with:
          name: wardiary-${{ runner.os }}-${{ runner.arch }}
          path: wardiary.tar
          if-no-files-found: error
