rule outputs:
    """A model's rewrites or samples, someone else's rewrites, or real sentences."""
    input:
        files(NEEDS.outputs),
        ancient(run_bases),
    output:
        STAGE.outputs,
    log:
        STAGE.log("outputs"),
    group:
        SCORING
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=2000,
        runtime=40,
    params:
        code=job_code("outputs", NEEDS.outputs),
        settings=settings(NEEDS.outputs),
    script:
        "../workflow_scripts/outputs.py"
