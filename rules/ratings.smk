rule rate_smae:
    """Start a round of human ratings. It declares no output, so no build can delete a sheet."""
    input:
        lambda wildcards: layout_files(RATED_TABLES["smae"]),
    log:
        LOGS + "/ratings/rate_smae.log",
    localrule: True
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=1000,
    params:
        paper="smae",
        layout=lambda wildcards: layout(RATED_TABLES["smae"]).model_dump_json(),
        raters=2,
        folder=CONFIG.ratings,
    shell:
        "{JOB}/start_round.py --paper {params.paper} --layout {params.layout:q}"
        " --raters {params.raters} --results {RESULTS:q} --folder {params.folder:q} --log {log:q}"


use rule rate_smae as rate_sentigan with:
    input:
        lambda wildcards: layout_files(RATED_TABLES["sentigan"]),
    log:
        LOGS + "/ratings/rate_sentigan.log",
    params:
        paper="sentigan",
        layout=lambda wildcards: layout(RATED_TABLES["sentigan"]).model_dump_json(),
        raters=3,


rule smae_ratings:
    input:
        lambda wildcards: rating_files("smae"),
    output:
        multiext(RESULTS + "/smae/table2", ".csv", ".md", ".tex"),
    log:
        LOGS + "/ratings/smae.log",
    localrule: True
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=1000,
    params:
        code=code("ratings"),
        paper="smae",
        layout=lambda wildcards: layout(RATED_TABLES["smae"]).model_dump_json(),
        folder=CONFIG.ratings,
    shell:
        "{JOB}/ratings.py --paper {params.paper} --layout {params.layout:q} --results {RESULTS:q}"
        " --folder {params.folder:q} --output {output[0]:q} --log {log:q}"


use rule smae_ratings as sentigan_ratings with:
    input:
        lambda wildcards: rating_files("sentigan"),
    output:
        multiext(RESULTS + "/sentigan/figure3", ".csv", ".md", ".tex", ".png"),
    log:
        LOGS + "/ratings/sentigan.log",
    params:
        paper="sentigan",
        layout=lambda wildcards: layout(RATED_TABLES["sentigan"]).model_dump_json(),
