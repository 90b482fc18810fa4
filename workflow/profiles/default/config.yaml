# Snakemake looks beside the top-level Snakefile, and finds this through the link `profiles`.

# Every job takes one core, so solving an integer program for each choice gains nothing.
scheduler: greedy
# A job that was cut short is run again.
rerun-incomplete: true
