# Publishes the site on each push, once Settings › Pages › Source is "GitHub Actions". Until then it
# does nothing, so it can stay while you use `walecki deploy`.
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

# The walecki that builds the site. To upgrade, change the revision.
env:
  WALECKI_GIT: ${{ vars.WALECKI_GIT }}
  WALECKI_REV: ${{ vars.WALECKI_REV }}

jobs:
  settings:
    runs-on: ubuntu-latest
    outputs:
      source: ${{ steps.ask.outputs.source }}
    steps:
      - id: ask
        run: |
          source=$(gh api "repos/$GITHUB_REPOSITORY/pages" --jq .build_type) || source=none
          echo "source=$source" >> "$GITHUB_OUTPUT"
          [ "$source" = workflow ] || echo "::notice::Pages is not set to GitHub Actions, so nothing is published."
        env:
          GH_TOKEN: ${{ github.token }}

  publish:
    needs: settings
    if: needs.settings.outputs.source == 'workflow'
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v7
        with:
          lfs: true
      - id: pages
        uses: actions/configure-pages@v6
      - id: kept
        uses: actions/cache/restore@v6
        with:
          path: ~/walecki
          key: walecki-${{ runner.os }}-${{ runner.arch }}-${{ env.WALECKI_REV }}
      - name: Compile walecki, once for each version
        if: steps.kept.outputs.cache-hit != 'true'
        run: |
          rustup toolchain install stable --profile minimal
          cargo +stable install --locked --root ~/walecki walecki \
            --git "${WALECKI_GIT:?set this Actions variable}" --rev "${WALECKI_REV:?set this Actions variable}"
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
