name: Seatrial

on: [push, pull_request]

permissions:
  contents: read

jobs:
  scenarios:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    env:
      SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version: stable
      - run: go install github.com/seatrial/seatrial/cmd/seatrial@latest
      - id: control-plane
        run: echo "key=$(seatrial setup --print-cache-key)" >>"$GITHUB_OUTPUT"
      - uses: actions/cache@v4
        with:
          path: ~/.cache/seatrial
          key: ${{ steps.control-plane.outputs.key }}
      - run: seatrial setup
      - run: seatrial run features --shard "$SHARD" --junit reports/junit.xml --html reports/report.html
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: seatrial-${{ matrix.shard }}
          path: reports
