# Publishes the web edition. In a fork, first enable workflows on the Actions tab. Then, in the
# repository's settings, set Pages ▸ Source to GitHub Actions.
name: Web edition

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency: pages

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      # For a course of your own in this repository, keep one line, and add:
      # --lessons my-course --trust
      - run: |
          python start.py web site
          python start.py web site --language zh
          python start.py web site --language ru
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      id-token: write
      pages: write
    environment:
      name: github-pages
      url: ${{ steps.publish.outputs.page_url }}
    steps:
      - id: publish
        uses: actions/deploy-pages@v5
