rule score:
    """One rule for every metric. Its file declares what it reads."""
    input:
        files(NEEDS.scoring),
    output:
        STAGE.scores("{metric}"),
    log:
        STAGE.log("{metric}"),
    localrule: True
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=2000,
    params:
        code=job_code("score", NEEDS.scoring),
        settings=settings(NEEDS.scoring),
    script:
        "../workflow_scripts/score.py"
