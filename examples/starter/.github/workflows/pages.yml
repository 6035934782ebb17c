# Publishes the site to GitHub Pages. In the repository's settings, set Pages › Source to
# "GitHub Actions", and add two Actions variables: WALECKI_GIT, the URL that you installed walecki
# from, and WALECKI_REV, the commit or tag that you installed.
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

concurrency:
  group: pages

jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v7
      - id: pages
        uses: actions/configure-pages@v6
      - id: kept
        uses: actions/cache/restore@v6
        with:
          path: ~/walecki
          key: walecki-${{ runner.os }}-${{ runner.arch }}-${{ vars.WALECKI_REV }}
      - name: Compile walecki, once for each version
        if: steps.kept.outputs.cache-hit != 'true'
        run: |
          rustup toolchain install stable --profile minimal
          cargo +stable install --locked --root ~/walecki walecki \
            --git "${WALECKI_GIT:?set this Actions variable}" --rev "${WALECKI_REV:?set this Actions variable}"
        env:
          WALECKI_GIT: ${{ vars.WALECKI_GIT }}
          WALECKI_REV: ${{ vars.WALECKI_REV }}
      # Kept at once, since a false claim would end the job before its last steps.
      - if: steps.kept.outputs.cache-hit != 'true'
        uses: actions/cache/save@v6
        with:
          path: ~/walecki
          key: ${{ steps.kept.outputs.cache-primary-key }}
      - name: Check every claim and build the site
        run: ~/walecki/bin/walecki build --message-format github --base-url "$BASE_URL"
        env:
          BASE_URL: ${{ steps.pages.outputs.base_url }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site
          include-hidden-files: true
      - id: deploy
        uses: actions/deploy-pages@v5
