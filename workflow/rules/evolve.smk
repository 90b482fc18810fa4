rule learn_prior:
    """Fit a method on the background's spare reviews: all, or all but one data set's."""
    input:
        unpack(lambda wildcards: spare_reviews(without=wildcards.scope.partition("/")[2])),
    output:
        PRIOR,
    log:
        f"{OUT}/logs/learn_prior/{{prior}}/{{scope}}.log",
    benchmark:
        f"{OUT}/benchmarks/learn_prior/{{prior}}/{{scope}}.tsv"
    wildcard_constraints:
        prior=r"\w+-[0-9a-f]{8}",
        scope=f"all|without/({one_of(STUDY.datasets)})",
    conda:
        "../envs/study.yaml"
    resources:
        mem_mb=memory(800, 40, SPARE_REVIEWS),
        runtime=minutes(0.25, SPARE_REVIEWS),
    params:
        settings=lambda wildcards: method_settings(owner_of_prior(wildcards)),
        software=lambda wildcards: software_to_fit(owner_of_prior(wildcards)),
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
    group:
        "evolving"
    conda:
        "../envs/study.yaml"
    resources:
        mem_mb=memory(700, 150),
        runtime=minutes(1.5),
    params:
        settings=lambda wildcards: method_settings(wildcards.method, "tagger", "adapt"),
        software=lambda wildcards: software_to_fit(wildcards.method),
    script:
        "../scripts/evolve.py"
