rule archive:
    input:
        lambda wildcards: archived_files(),
    output:
        f"{RESULTS}/archive.tar.gz",
    log:
        f"{RESULTS}/archive.log",  # outside the logs that it bundles
    localrule: True
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=1000,
    params:
        code=source_digest(Path(workflow.basedir)),
        config=lambda wildcards: CONFIG.model_dump_json(),
    shell:
        "job archive.py --config {params.config:q}"
        " --files {input:q} --output {output:q} --log {log:q}"
