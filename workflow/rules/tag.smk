rule tag:
    """Give each word of a sample its part of speech."""
    input:
        sample=SAMPLE,
        model=lambda wildcards: (
            f"{DOWNLOADS}/{PERCEPTRON_MODEL}" if "perceptron" in wildcards.view else []
        ),
    output:
        TAGGED,
    wildcard_constraints:
        view="(perceptron|lexicon)(-lemmas)?",
    log:
        f"{OUT}/logs/tag/{{dataset}}/{{view}}.log",
    benchmark:
        f"{OUT}/benchmarks/tag/{{dataset}}/{{view}}.tsv"
    conda:
        "../envs/study.yaml"
    resources:
        mem_mb=500,
        runtime=5,
    params:
        code=code("parsec_text.study.tagged"),
    script:
        "../scripts/tag.py"
