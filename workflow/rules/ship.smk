SHIPPED_SETTINGS = config["settings"].get("plus", {})


rule shipped_model:
    """Fit the package's own compressor on the whole background. No study tests this one."""
    input:
        spare=expand([SAMPLE, SPARE], dataset=STUDY.background),
        reserved=[],
    output:
        f"{OUT}/shipped-model.json",
    log:
        f"{OUT}/logs/shipped_model.log",
    benchmark:
        f"{OUT}/benchmarks/shipped_model/all.tsv"
    conda:
        "../envs/study.yaml"
    resources:
        mem_mb=3000,
        runtime=15,
    params:
        settings={"method": "plus", "seed": STUDY.seed, "settings": SHIPPED_SETTINGS},
        code=method_code("plus", SHIPPED_SETTINGS, "fitting"),
    script:
        "../scripts/learn_prior.py"
