# For https://snakemake.github.io/snakemake-workflow-catalog/
usage:
  mandatory-flags:
    desc: >-
      None. Install the package first, with `pip install ".[study]"` in a clone, because the
      Snakefile imports it.
  software-stack-deployment:
    conda: true
    apptainer: false
    apptainer+conda: false
  report: true
