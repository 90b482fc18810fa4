rule sample:
    """Draw a balanced sample of distinct reviews, and set spare ones aside."""
    input:
        source_files,
    output:
        sample=SAMPLE,
        spare=SPARE,
        reserved=RESERVED,
    log:
        f"{OUT}/logs/sample/{{dataset}}.log",
    benchmark:
        f"{OUT}/benchmarks/sample/{{dataset}}.tsv"
    conda:
        "../envs/study.yaml"
    resources:
        mem_mb=500,
        runtime=20,
    params:
        settings=sample_settings,
        code=code("parsec_text.study.sampling"),
    script:
        "../scripts/sample.py"
