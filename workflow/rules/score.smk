rule compress:
    """Apply a method's compressors to the reviews that they never saw."""
    input:
        tagged=lambda wildcards: tagged_for(wildcards.dataset, wildcards.method),
        compressors=compressor_files,
        model=lambda wildcards: model_of(STUDY.base(wildcards.method)),
    output:
        compressed=COMPRESSED,
        training=TRAINING,
        usage=f"{OUT}/work/usage/{{dataset}}/{{method}}.csv",
        speed=f"{OUT}/work/speed/{{dataset}}/{{method}}.csv",
    log:
        f"{OUT}/logs/compress/{{dataset}}/{{method}}.log",
    benchmark:
        f"{OUT}/benchmarks/compress/{{dataset}}/{{method}}.tsv"
    group:
        lambda wildcards: None if method_is_neural(wildcards) else "scoring"
    conda:
        "../envs/study.yaml"
    resources:
        mem_mb=memory(400, 100, neural=method_is_neural),
        runtime=minutes(0.5, neural=method_is_neural),
    params:
        uses=compressor_uses,
        cache=CACHE,
        training_too=lambda wildcards: (
            STUDY.variants[wildcards.method].analysers_learn_from == "compressed"
        ),
        software=lambda wildcards: software("compressing", STUDY.base(wildcards.method)),
    script:
        "../scripts/compress.py"


rule score:
    """Get one analyser's verdicts on the test reviews, as written and compressed."""
    input:
        unpack(scoring_inputs),
    output:
        VERDICTS,
    log:
        f"{OUT}/logs/score/{{dataset}}/{{analyser}}.log",
    benchmark:
        f"{OUT}/benchmarks/score/{{dataset}}/{{analyser}}.tsv"
    group:
        lambda wildcards: None if analyser_is_neural(wildcards) else "scoring"
    conda:
        "../envs/study.yaml"
    resources:
        mem_mb=memory(700, 100, neural=analyser_is_neural),
        runtime=minutes(1.5, neural=analyser_is_neural),
    params:
        settings=lambda wildcards: {
            "spec": STUDY.analyser_specs[wildcards.analyser],
            "model": STUDY.models.get(wildcards.analyser),
            "code": analyser_code(STUDY.analyser_specs[wildcards.analyser]),
            "cache_folder": CACHE,
            "learn_from": {
                name: variant.analysers_learn_from for name, variant in STUDY.variants.items()
            },
            "seed": STUDY.seed,
        },
        software=lambda wildcards: software(
            "scoring", analysers=[STUDY.analyser_specs[wildcards.analyser]]
        ),
    script:
        "../scripts/score.py"
