rule archive:
    input:
        lambda wildcards: [NEEDS.page, *NEEDS.archived()[1]],
    output:
        NEEDS.archive,
    log:
        RESULTS / "archive.log",  # outside the logs that it bundles
    localrule: True
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=1000,
    params:
        code=source_digest(Path(workflow.basedir)),
        config=lambda wildcards: CONFIG.model_dump(mode="json"),
    script:
        "../workflow_scripts/archive.py"
