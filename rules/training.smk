rule train:
    """One rule for every method. A model is kept while its code, settings and data are the same."""
    input:
        files(NEEDS.training),
        ancient(run_bases),
    output:
        RUN.model,
    log:
        RUN.log("train"),
    wildcard_constraints:
        system=one_of(PLAN.systems),
    priority: TRAINING
    conda:
        TRAINING_ENV
    threads: 1  # two jobs of one thread do more than one of two, and weights depend on the count
    resources:
        gpu=GPUS,
        mem_mb=4000,
        runtime=120,
    params:
        code=code("train"),
        settings=settings(NEEDS.training),
    script:
        "../workflow_scripts/train.py"


use rule train as english with:
    input:
        unpack(lambda wildcards: NEEDS.english().files),
        ancient(bases_of(module_name("reviser"))),
    output:
        RESULTS / "english.safetensors",
    log:
        LOGS / "english.log",
    params:
        settings=lambda wildcards: NEEDS.english().settings,


use rule train as primer with:
    input:
        ancient(bases_of(module_name("prompted_lm"))),
    output:
        RESULTS / "primer.safetensors",
    log:
        LOGS / "primer.log",
    params:
        settings=lambda wildcards: NEEDS.primer().settings,
