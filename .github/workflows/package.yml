# Builds the library for every platform, and joins them into one zip.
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

jobs:
  library:
    name: ${{ matrix.folder }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        # `folder` and `file` are as in interaction_system.gdextension.
        include:
          # An old system, since the library will need a glibc at least as new as its builder's.
          - folder: linux-x86_64
            file: libinteraction_godot.so
            runner: ubuntu-22.04
            targets: x86_64-unknown-linux-gnu
          - folder: linux-arm64
            file: libinteraction_godot.so
            runner: ubuntu-22.04-arm
            targets: aarch64-unknown-linux-gnu
          # Linked statically, so that players need no Visual C++ runtime.
          - folder: windows-x86_64
            file: interaction_godot.dll
            runner: windows-latest
            targets: x86_64-pc-windows-msvc
            flags: -C target-feature=+crt-static
          - folder: windows-arm64
            file: interaction_godot.dll
            runner: windows-latest
            targets: aarch64-pc-windows-msvc
            flags: -C target-feature=+crt-static
          - folder: macos
            file: libinteraction_godot.dylib
            runner: macos-latest
            targets: aarch64-apple-darwin x86_64-apple-darwin
          - folder: android-arm64
            file: libinteraction_godot.so
            runner: ubuntu-latest
            targets: aarch64-linux-android
            flags: -C link-arg=-Wl,-z,max-page-size=16384
    env:
      FILE: ${{ matrix.file }}
      OUT: bin/${{ matrix.folder }}
      TARGETS: ${{ matrix.targets }}
      RUSTFLAGS: ${{ matrix.flags }}
    steps:
      - uses: actions/checkout@v5

      - name: Install Rust
        run: rustup toolchain install stable --profile minimal --no-self-update --target "${TARGETS// /,}"

      - name: Link with the Android NDK
        if: matrix.folder == 'android-arm64'
        run: |
          linker=$ANDROID_NDK_LATEST_HOME/toolchains/llvm/prebuilt/linux-x86_64/bin/aarch64-linux-android24-clang
          echo "CARGO_TARGET_AARCH64_LINUX_ANDROID_LINKER=$linker" >> "$GITHUB_ENV"

      - name: Build
        run: |
          for target in $TARGETS; do
            cargo +stable build --locked --release --package interaction-godot --target "$target"
          done
          mkdir -p "$OUT"

      - name: Collect the library
        if: matrix.folder != 'macos'
        run: cp "target/$TARGETS/release/$FILE" "$OUT"

      - name: Join and sign the universal library
        if: matrix.folder == 'macos'
        run: |
          lipo -create -output "$OUT/$FILE" target/*-apple-darwin/release/"$FILE"
          lipo "$OUT/$FILE" -verify_arch arm64 x86_64
          codesign --force --sign - "$OUT/$FILE"

      - name: Check for 16 KB pages
        if: matrix.folder == 'android-arm64'
        run: |
          alignments=$(readelf --program-headers --wide "$OUT/$FILE" | awk '$1 == "LOAD" { print $NF }' | sort -u)
          echo "Segments are aligned to $alignments"
          test "$alignments" = 0x4000

      - uses: actions/upload-artifact@v4
        with:
          name: library-${{ matrix.folder }}
          path: bin
          if-no-files-found: error
          retention-days: 1

  zip:
    needs: library
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5

      - name: Install Rust
        run: rustup toolchain install stable --profile minimal --no-self-update

      - uses: actions/download-artifact@v5
        with:
          pattern: library-*
          merge-multiple: true
          path: bin

      - run: cargo +stable xtask package --libraries bin

      - uses: actions/upload-artifact@v4
        with:
          name: interaction-system
          path: target/package/*.zip
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: zip
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: interaction-system

      # The zip is named for the version in Cargo.toml, so a tag that differs from that fails here.
      - name: Draft a release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" "interaction-system-${GITHUB_REF_NAME#v}.zip" --draft --generate-notes
