name: Check

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test-and-bundle:
    strategy:
      fail-fast: false
      matrix:
        # The oldest Ubuntu, since a bundle runs only on systems at least as recent as its own.
        system: [ubuntu-24.04, windows-latest, macos-latest, macos-15-intel]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: python packaging/run.py test
      - if: runner.os != 'Windows'
        run: python packaging/run.py bundle
      - if: runner.os == 'Windows'
        run: |
          choco install nsis --no-progress --yes
          python packaging/run.py installer
      - uses: actions/upload-artifact@v6
        with:
          name: escarmouche-${{ matrix.system }}
          path: |
            dist/*.exe
            dist/*.zip
            dist/*.dmg
            dist/*.tar.gz
          if-no-files-found: error

  lint-and-oldest:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python packaging/run.py lint
      - run: python packaging/run.py oldest

  release:
    if: github.ref_type == 'tag'
    needs: [test-and-bundle, lint-and-oldest]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - name: The tag names the version of the program
        run: grep -Fx "version = \"${GITHUB_REF_NAME#v}\"" pyproject.toml
      - uses: actions/download-artifact@v7
        with:
          path: dist
          merge-multiple: true
      - run: sha256sum escarmouche-* > SHA256SUMS.txt
        working-directory: dist
      - name: Publish, with the changelog's first entry
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          awk '/^## /{entry++; next} entry==1' CHANGELOG.md > notes.md
          gh release create "$GITHUB_REF_NAME" dist/* --verify-tag --notes-file notes.md \
            --title "Escarmouche ${GITHUB_REF_NAME#v}"
