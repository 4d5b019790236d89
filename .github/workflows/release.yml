name: Release

on:
  push:
    # With no "v": circup builds the zips' names from the tag.
    tags: ["[0-9]+.[0-9]+.[0-9]+"]

permissions:
  contents: write

jobs:
  release:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # Some tests run the previous release.
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: make dist
      - name: Check that the tag is the version in kmk_mines/__init__.py
        run: test -f "dist/kmk-mines-py-$GITHUB_REF_NAME.zip"
      - run: make lint test
      - name: Attach the zips and the wheel
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" dist/*.zip dist/*.whl --verify-tag --notes-file CHANGELOG.md
