name: parsec-text
channels:
  - conda-forge
dependencies:
  - python=3.11
  - pip
  # conda-forge has no Snakemake, and its TextBlob and NLTK data are too old.
  - pip:
      - -r workflow/envs/pins.txt
      - -e .
