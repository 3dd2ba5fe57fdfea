name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    # As root on Debian, make installs the three browsers itself.
    container:
      image: python:3.11-bookworm
      options: --init --ipc=host
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: make test
      - run: make test-site test-thorough
