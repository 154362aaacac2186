rule reference:
    """Refresh the committed results. It declares no output, so a committed file never stops it."""
    input:
        lambda wildcards: reference_files(),
    log:
        f"{LOGS}/reference.log",
    localrule: True
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=500,
    params:
        config=lambda wildcards: CONFIG.model_dump_json(),
    shell:
        "job reference.py --config {params.config:q} --files {input:q} --log {log:q}"
