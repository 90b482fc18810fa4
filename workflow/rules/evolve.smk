rule learn_prior:
    """Fit a method on the background's spare reviews: all, or all but one data set's."""
    input:
        unpack(lambda wildcards: spare_reviews(without=wildcards.scope.partition("/")[2])),
    output:
        PRIOR,
    wildcard_constraints:
        prior=r"\w+-[0-9a-f]{8}",
        scope=f"all|without/({one_of(STUDY.background)})",
    log:
        f"{OUT}/logs/learn_prior/{{prior}}/{{scope}}.log",
    benchmark:
        f"{OUT}/benchmarks/learn_prior/{{prior}}/{{scope}}.tsv"
    conda:
        "../envs/study.yaml"
    resources:
        mem_mb=1500,
        runtime=10,
    params:
        settings=lambda wildcards: method_settings(owner_of_prior(wildcards)),
        code=lambda wildcards: STUDY.method_code(owner_of_prior(wildcards), "fitting"),
    script:
        "../scripts/learn_prior.py"


rule evolve:
    """Fit one compressor for each fold, on the other folds."""
    input:
        tagged=lambda wildcards: tagged_for(wildcards.dataset, wildcards.method),
        prior=prior_for,
    output:
        compressors=[f"{FITTED}/fold{fold}.json" for fold in FOLDS],
        logs=[f"{FITTED}/fold{fold}.log.csv" for fold in FOLDS],
        fits=f"{FITTED}/fits.csv",
    log:
        f"{OUT}/logs/evolve/{{dataset}}/{{method}}/{{band}}.log",
    benchmark:
        f"{OUT}/benchmarks/evolve/{{dataset}}/{{method}}/{{band}}.tsv"
    conda:
        "../envs/study.yaml"
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        settings=lambda wildcards: method_settings(wildcards.method, "tagger", "adapt"),
        code=lambda wildcards: STUDY.method_code(wildcards.method, "fitting"),
    script:
        "../scripts/evolve.py"
