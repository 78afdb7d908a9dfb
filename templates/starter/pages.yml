# Checks the kit on every push, and publishes the default branch to GitHub Pages.
# Once, in the repository's Settings > Pages, set the source to "GitHub Actions".
# Pages for a private repository needs a paid plan.
name: Check and publish

on: [push, pull_request, workflow_dispatch]

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      # Rollpress is not on PyPI, so never install it by its bare name.
      # To replace this copy with the one on your computer, run: rollpress init . --workflow
      - run: python -m pip install .github/rollpress/rollpress-*.whl
      - run: rollpress setup
      - run: rollpress check content
      - run: rollpress build content --out output
      - uses: actions/upload-pages-artifact@v5
        with:
          path: output

  publish:
    if: github.event_name != 'pull_request' && github.ref == format('refs/heads/{0}', github.event.repository.default_branch)
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    concurrency: pages
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
