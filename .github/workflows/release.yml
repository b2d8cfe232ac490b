# A tag such as v0.1.0 makes a draft release with the program for each platform and both extensions.
name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  program:
    strategy:
      matrix:
        include:
          - { os: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-15-intel, target: x86_64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install 1.95.0 --profile minimal && rustup default 1.95.0
      - run: cargo build --release --locked
      - name: Check the version and the fixtures
        run: |
          test "$(target/release/callweave --version)" = "callweave ${GITHUB_REF_NAME#v}"
          target/release/callweave check --fixtures fixtures --syntax-only
      - run: scripts/archive target/release "callweave-$GITHUB_REF_NAME-${{ matrix.target }}"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: callweave-*.tar.gz

  extensions:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 20
      - name: VS Code
        working-directory: editors/vscode
        run: npm ci && npm run package && mv callweave.vsix "../../callweave-$GITHUB_REF_NAME.vsix"
      - name: Zed
        working-directory: editors/zed
        run: |
          rustup target add wasm32-wasip2
          cargo build --release --locked --target wasm32-wasip2
          cp target/wasm32-wasip2/release/callweave_zed.wasm extension.wasm
          tar -czf "../../callweave-$GITHUB_REF_NAME-zed.tar.gz" extension.toml extension.wasm
      - uses: actions/upload-artifact@v4
        with:
          name: extensions
          path: callweave-*

  publish:
    needs: [program, extensions]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - run: |
          sha256sum callweave-* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes callweave-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
