rule filter_classifier:
    input:
        train=f"{CORPUS}/unfiltered.jsonl",
        valid=f"{CORPUS}/valid.jsonl",
    output:
        f"{CORPUS}/filter_classifier.safetensors",
    log:
        f"{LOGS}/{{corpus}}/filter_classifier.log",
    conda:
        TRAINING_ENV
    threads: 1
    resources:
        gpu=GPUS,
        mem_mb=4000,
        runtime=longer_each_attempt(30),
    params:
        code=code("train_classifier"),
        settings=lambda wildcards: corpus_of(wildcards).classifier.model_dump_json(),
        seed=1001,
        pretokenised=pretokenised,
        files=lambda wildcards, input: pairs(input),
    shell:
        "training_job train_classifier.py --settings {params.settings:q} --seed {params.seed}"
        " --code {params.code} --files {params.files:q} --pretokenised {params.pretokenised}"
        " --output {output:q} --log {log:q}"


use rule filter_classifier as evaluator with:
    output:
        f"{CORPUS}/evaluator.safetensors",
    log:
        f"{LOGS}/{{corpus}}/evaluator.log",
    params:
        seed=1002,


rule fluency_model:
    input:
        f"{CORPUS}/unfiltered.jsonl",
    output:
        f"{CORPUS}/trigram.arpa",
    log:
        f"{LOGS}/{{corpus}}/fluency_model.log",
    localrule: True
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=3000,
    params:
        code=code("fluency_model"),
        pretokenised=pretokenised,
    shell:
        "job fluency_model.py --sentences {input:q} --pretokenised {params.pretokenised}"
        " --output {output:q} --log {log:q}"
