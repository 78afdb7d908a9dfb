# Checks the kit on every push, and publishes the default branch to GitHub Pages.
# Once, in the repository's Settings > Pages, set the source to "GitHub Actions".
name: Check and publish

on: [push, pull_request, workflow_dispatch]

permissions:
  contents: read

env:
  # Where pip gets Rollpress. It is not on PyPI, so never install it by its bare name.
  # To choose, add a variable of this name in Settings > Secrets and variables > Actions > Variables.
  # Its value is git+ followed by the https address of a Rollpress repository, @ and a commit;
  # or the https address of a Rollpress wheel.
  ROLLPRESS_SOURCE: ${{ vars.ROLLPRESS_SOURCE }}

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - name: Make sure that Rollpress has a source
        run: |
          case "$ROLLPRESS_SOURCE" in
            https://* | git+https://*) ;;
            *) echo "::error::Set the repository variable ROLLPRESS_SOURCE. See .github/workflows/pages.yml."; exit 1 ;;
          esac
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Install Pango and Rollpress
        run: |
          sudo apt-get update
          sudo apt-get install -y libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0
          python -m pip install "rollpress @ $ROLLPRESS_SOURCE"
      - run: rollpress check content
      - run: rollpress build content --out output
      - uses: actions/upload-pages-artifact@v4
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
        uses: actions/deploy-pages@v4
