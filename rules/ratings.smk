rule rate_smae:
    """Start a round of human ratings. It declares no output, so no build can delete a sheet."""
    input:
        lambda wildcards: behind(rated("smae")),
    log:
        LOGS / "ratings/rate_smae.log",
    localrule: True
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=1000,
    params:
        layout=lambda wildcards: layout(rated("smae")),
        folder=lambda wildcards: os.path.join(CONFIG.ratings, "smae"),
    script:
        "../workflow_scripts/start_round.py"


use rule rate_smae as rate_sentigan with:
    input:
        lambda wildcards: behind(rated("sentigan")),
    log:
        LOGS / "ratings/rate_sentigan.log",
    params:
        layout=lambda wildcards: layout(rated("sentigan")),
        folder=lambda wildcards: os.path.join(CONFIG.ratings, "sentigan"),


rule smae_ratings:
    input:
        lambda wildcards: rating_files("smae"),
    output:
        rating_tables("smae"),
    log:
        LOGS / "ratings/smae.log",
    localrule: True
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=1000,
    params:
        code=code("ratings"),
        layout=lambda wildcards: layout(rated("smae")),
        folder=lambda wildcards: os.path.join(CONFIG.ratings, "smae"),
    script:
        "../workflow_scripts/ratings.py"


use rule smae_ratings as sentigan_ratings with:
    input:
        lambda wildcards: rating_files("sentigan"),
    output:
        rating_tables("sentigan"),
    log:
        LOGS / "ratings/sentigan.log",
    params:
        layout=lambda wildcards: layout(rated("sentigan")),
        folder=lambda wildcards: os.path.join(CONFIG.ratings, "sentigan"),
