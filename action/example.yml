name: Impact
on: pull_request

permissions:
  contents: read
  pull-requests: write

jobs:
  impact:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - id: impact
        uses: ./ # In another repository: OWNER/callweave@REF
        with:
          fail-on-risk: "0.8"
      - run: bash -e "$TESTS"
        env:
          TESTS: ${{ steps.impact.outputs.tests }}
