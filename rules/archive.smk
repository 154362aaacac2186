rule archive:
    input:
        NEEDS.page,
        results=lambda wildcards: archived_files(),
        bases=lambda wildcards: built_bases(),
    output:
        ARCHIVE,
    log:
        RESULTS / "archive.log",  # outside the logs that it bundles
    localrule: True
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=1000,
    params:
        code=lambda wildcards: source_digest(Path(workflow.basedir)),
        commit=lambda wildcards: commit_of(Path(workflow.basedir)),
        lock=lambda wildcards: lock_file(Path(workflow.basedir)),
        released=lambda wildcards: archived_released(),
        config=lambda wildcards: CONFIG.model_dump(mode="json"),
        page=lambda wildcards: list(map(str, NEEDS.page_parts(archived_tables()))),
    script:
        "../workflow_scripts/archive.py"
