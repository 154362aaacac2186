rule agreement:
    """Every metric of rewrites against people's ratings."""
    input:
        unpack(lambda wildcards: NEEDS.agreement().files),
        ancient(metric_bases("judged")),
    output:
        all_forms([RESULTS / "judges.md"]),
    log:
        LOGS / "tables/judges.log",
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=4000,
        runtime=60,
    params:
        code=lambda wildcards: code("agreement", *NEEDS.agreement().modules),
        libraries=lambda wildcards: libraries(*NEEDS.agreement().modules),
        settings=lambda wildcards: NEEDS.agreement().settings,
    script:
        "../workflow_scripts/agreement.py"


rule judges:
    """Rebuild the two files that senti/judges ships. No score reads the rebuilt ones."""
    input:
        ancient(bases_of("senti.judges.training")),
        cola=NEEDS.source("cola/train.tsv"),
        amazon=NEEDS.source("ratings/li-amazon.csv"),
        yelp=NEEDS.source("ratings/li-yelp.csv"),
    output:
        RESULTS / "judges/reader.safetensors",
        RESULTS / "judges/calibration.json",
    log:
        LOGS / "judges.log",
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=4000,
        runtime=120,
    params:
        code=code("judges"),
    script:
        "../workflow_scripts/judges.py"
