# A tag such as v0.1.0 builds one file for each system, tries it there, and drafts a release with them.
name: release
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
          # An old system in a container, since a binary needs at least the C library that it was built with.
          - { name: linux-x86_64, runner: ubuntu-latest, container: "buildpack-deps:jammy", archive: tar.gz, features: "" }
          - { name: macos-arm64, runner: macos-latest, archive: tar.gz, features: metal }
          - { name: windows-x86_64, runner: windows-latest, archive: zip, features: "" }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - if: runner.os == 'Linux'
        run: scripts/setup
      - name: Link the C runtime in, and use the assembler's shipped output
        if: runner.os == 'Windows'
        run: printf '%s\n' RUSTFLAGS=-Ctarget-feature=+crt-static LLAMA_STATIC_CRT=1 AWS_LC_SYS_PREBUILT_NASM=1 >>"$GITHUB_ENV"
      - if: runner.os != 'Linux'
        run: rustup update stable
      - name: Run the core's tests
        run: PATH="$PATH:$HOME/.cargo/bin" cargo test --locked --package antenne-core
      - run: scripts/package "antenne-${{ matrix.name }}" --features "${{ matrix.features }}"
        env:
          ANTENNE_HOMEPAGE: ${{ github.server_url }}/${{ github.repository }}
      - name: Hold a rehearsal with the archive
        run: scripts/try-archive "target/package/antenne-${{ matrix.name }}.${{ matrix.archive }}"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: target/package/antenne-${{ matrix.name }}.${{ matrix.archive }}

  draft:
    if: startsWith(github.ref, 'refs/tags/')
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: |
          sha256sum antenne-* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes antenne-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
