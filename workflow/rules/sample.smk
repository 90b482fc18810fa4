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
    group:
        "preparing"
    conda:
        "../envs/study.yaml"
    resources:
        mem_mb=memory(400, 20),
        runtime=20,
    params:
        settings=sample_settings,
        software=sample_software,
    script:
        "../scripts/sample.py"
