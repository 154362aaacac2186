rule rate_smae:
    """Start a round of human ratings. It declares no output, so no build can delete a sheet."""
    input:
        lambda wildcards: layout_files(RATED_TABLES["smae"]),
    log:
        f"{LOGS}/ratings/rate_smae.log",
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
        results=lambda wildcards: RESULTS,
    shell:
        "job start_round.py --paper {params.paper} --layout {params.layout:q}"
        " --raters {params.raters} --results {params.results:q} --folder {params.folder:q} --log {log:q}"


use rule rate_smae as rate_sentigan with:
    input:
        lambda wildcards: layout_files(RATED_TABLES["sentigan"]),
    log:
        f"{LOGS}/ratings/rate_sentigan.log",
    params:
        paper="sentigan",
        layout=lambda wildcards: layout(RATED_TABLES["sentigan"]).model_dump_json(),
        raters=3,


rule smae_ratings:
    input:
        lambda wildcards: rating_files("smae"),
    output:
        multiext(f"{RESULTS}/smae/table2", csv=".csv", md=".md", tex=".tex"),
    log:
        f"{LOGS}/ratings/smae.log",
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
        results=lambda wildcards: RESULTS,
    shell:
        "job ratings.py --paper {params.paper} --layout {params.layout:q} --results {params.results:q}"
        " --folder {params.folder:q} --output {output.csv:q} --log {log:q}"


use rule smae_ratings as sentigan_ratings with:
    input:
        lambda wildcards: rating_files("sentigan"),
    output:
        multiext(f"{RESULTS}/sentigan/figure3", csv=".csv", md=".md", tex=".tex", png=".png"),
    log:
        f"{LOGS}/ratings/sentigan.log",
    params:
        paper="sentigan",
        layout=lambda wildcards: layout(RATED_TABLES["sentigan"]).model_dump_json(),
