"""Speed and memory, each beside a peer or a floor. Run `python -m benchmarks --help`."""
