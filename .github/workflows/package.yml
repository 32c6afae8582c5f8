# Builds the libraries, tries each in the official Godot on its own system, and then makes the zip.
name: Package

on:
  push:
    branches: [main]
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  RUSTUP_TOOLCHAIN: stable

jobs:
  # The runner has an NDK, so this includes Android.
  libraries:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v6
      - name: Install Rust and MinGW
        run: |
          rustup toolchain install stable --profile minimal --no-self-update
          sudo apt-get update
          sudo apt-get install --yes --no-install-recommends gcc-mingw-w64-x86-64-win32
      - run: cargo xtask package --all
      - uses: actions/upload-artifact@v7
        with:
          name: library-from-linux
          path: target/package/bin
          if-no-files-found: error
          retention-days: 1

  # MinGW's GCC cannot link for it.
  windows-arm64:
    runs-on: windows-11-arm
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install stable --profile minimal --no-self-update
      - name: Build, with the Visual C++ runtime linked in
        env:
          RUSTFLAGS: -C target-feature=+crt-static
        run: |
          cargo build --locked --profile shipping --package interaction-godot
          mkdir -p bin/windows-arm64
          cp target/shipping/interaction_godot.dll bin/windows-arm64/
      - uses: actions/upload-artifact@v7
        with:
          name: library-windows-arm64
          path: bin
          if-no-files-found: error
          retention-days: 1

  smoke:
    name: ${{ matrix.runner }}, ${{ matrix.godot }} Godot
    needs: [libraries, windows-arm64]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        runner: [windows-2025, windows-11-arm, macos-15, macos-15-intel, ubuntu-24.04, ubuntu-24.04-arm]
        godot: [pinned, newest]
        # `archive` is how the name of Godot's download ends, and `program` matches what is in it.
        include:
          - { runner: windows-2025, library: windows-x86_64, archive: win64.exe, program: "*_console.exe" }
          - { runner: windows-11-arm, library: windows-arm64, archive: windows_arm64.exe, program: "*_console.exe" }
          - { runner: macos-15, library: macos, archive: macos.universal, program: Godot.app }
          - { runner: macos-15-intel, library: macos, archive: macos.universal, program: Godot.app }
          - { runner: ubuntu-24.04, library: linux-x86_64, archive: linux.x86_64, program: "Godot_*" }
          - { runner: ubuntu-24.04-arm, library: linux-arm64, archive: linux.arm64, program: "Godot_*" }
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install stable --profile minimal --no-self-update
      - uses: actions/download-artifact@v8
        with:
          pattern: library-*
          merge-multiple: true
          path: target/bin

      # xtask fetches the pinned Godot by itself.
      - name: Fetch the newest Godot
        if: matrix.godot == 'newest'
        env:
          GH_TOKEN: ${{ github.token }}
          ARCHIVE: ${{ matrix.archive }}
          PROGRAM: ${{ matrix.program }}
        run: |
          gh release download --repo godotengine/godot --pattern "Godot_v*-stable_$ARCHIVE.zip" --output target/godot.zip
          unzip -q target/godot.zip -d target/godot
          echo "GODOT=$(find target/godot -maxdepth 1 -name "$PROGRAM")" >> "$GITHUB_ENV"

      # With CI off, xtask skips the exports, for which it can fetch only the pinned Godot's templates.
      - name: Follow the tutorial, check the editor, play the tour, and free things in handlers
        env:
          IS_PINNED: ${{ matrix.godot == 'pinned' }}
          LIBRARY: ${{ matrix.library }}
        run: |
          for filter in install editor tour lifetime/; do
            CI=$IS_PINNED cargo xtask test --only godot --library "target/bin/$LIBRARY"/* "$filter"
          done

  zip:
    needs: smoke
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install stable --profile minimal --no-self-update
      - uses: actions/download-artifact@v8
        with:
          pattern: library-*
          merge-multiple: true
          path: target/bin
      - run: cargo xtask package --libraries target/bin
      - uses: actions/upload-artifact@v7
        with:
          name: interaction-system
          path: target/package/*.zip
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: zip
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: interaction-system

      # The zip is named for the version in Cargo.toml, so a tag that differs from that fails here.
      - name: Draft a release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" "interaction-system-${GITHUB_REF_NAME#v}.zip" --draft --generate-notes
