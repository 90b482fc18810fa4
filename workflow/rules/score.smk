rule compress:
    """Apply a method's compressors to the reviews that they never saw."""
    input:
        tagged=lambda wildcards: tagged_for(wildcards.dataset, wildcards.method),
        compressors=lambda wildcards: sorted({use[-1] for use in compressor_uses(wildcards)}),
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
    conda:
        "../envs/study.yaml"
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        uses=compressor_uses,
        cache=CACHE,
        training_too=lambda wildcards: (
            STUDY.variants[wildcards.method].analysers_learn_from == "compressed"
        ),
        code=lambda wildcards: STUDY.method_code(wildcards.method, "compressing"),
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
    conda:
        "../envs/study.yaml"
    resources:
        mem_mb=1000,
        runtime=10,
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
        code=code("parsec_text.study.scoring"),
    script:
        "../scripts/score.py"
