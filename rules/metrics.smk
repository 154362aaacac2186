rule score:
    """One rule for every metric. Its file declares what it reads."""
    input:
        files(NEEDS.scoring),
        ancient(lambda wildcards: metric_bases(wildcards.metric)),
    output:
        STAGE.scores("{metric}"),
    log:
        STAGE.log("{metric}"),
    group:
        SCORING
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=2000,
        runtime=10,
        scorers=1,
    params:
        code=job_code("score", NEEDS.scoring),
        libraries=job_libraries(NEEDS.scoring),
        settings=settings(NEEDS.scoring),
    script:
        "../workflow_scripts/score.py"
