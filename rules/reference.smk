rule reference:
    """Refresh the committed results. It declares no output, so a committed file never stops it."""
    input:
        reference_files,
    log:
        LOGS / "reference.log",
    localrule: True
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=500,
    params:
        commit=lambda wildcards: commit_of(Path(workflow.basedir)),
        config=lambda wildcards: CONFIG.model_dump(mode="json"),
    script:
        "../workflow_scripts/reference.py"
