rule train:
    """One rule for every method. A model is kept while its code, settings and data are the same."""
    input:
        unpack(training_files),
    output:
        MODEL,
    log:
        f"{RUN_LOGS}/train.log",
    wildcard_constraints:
        system=one_of(PLAN.systems),
    priority: 1  # long jobs first
    conda:
        TRAINING_ENV
    threads: 1  # two jobs of one thread do more than one of two, and weights depend on the count
    resources:
        gpu=GPUS,
        mem_mb=4000,
        runtime=longer_each_attempt(120),
    params:
        code=lambda wildcards: code(
            "train", methods.module_name(run_of(wildcards).method)
        ),
        method=lambda wildcards: run_of(wildcards).method,
        settings=lambda wildcards: json.dumps(run_of(wildcards).settings),
        pretokenised=pretokenised,
        files=lambda wildcards, input: pairs(input),
    shell:
        "training_job train.py --method {params.method} --settings {params.settings:q}"
        " --seed {wildcards.seed} --code {params.code} --files {params.files:q}"
        " --pretokenised {params.pretokenised} --output {output:q} --log {log:q}"
