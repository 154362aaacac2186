rule agreement:
    """Every metric of rewrites against people's ratings."""
    input:
        unpack(lambda wildcards: NEEDS.agreement().files),
    output:
        all_forms([RESULTS / "judges.md"]),
    log:
        LOGS / "tables/judges.log",
    localrule: True
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=2000,
    params:
        code=lambda wildcards: code("agreement", *NEEDS.agreement().modules),
        settings=lambda wildcards: NEEDS.agreement().settings,
    script:
        "../workflow_scripts/agreement.py"


rule judges:
    """Rebuild the two files that senti/judges ships. No score reads the rebuilt ones."""
    input:
        cola=NEEDS.source("cola/train.tsv"),
        amazon=NEEDS.source("ratings/li-amazon.csv"),
        yelp=NEEDS.source("ratings/li-yelp.csv"),
    output:
        RESULTS / "judges/reader.safetensors",
        RESULTS / "judges/calibration.json",
    log:
        LOGS / "judges.log",
    localrule: True  # it fetches its teachers
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=4000,
    params:
        code=code("judges"),
    script:
        "../workflow_scripts/judges.py"
