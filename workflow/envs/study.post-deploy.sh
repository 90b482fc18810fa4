#!/usr/bin/env bash
# Snakemake runs this in its working directory, which must be the project's folder.
set -euo pipefail
"$CONDA_PREFIX/bin/python" -m pip install -r workflow/envs/pins.txt -e .
