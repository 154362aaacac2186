rule filter_classifier:
    input:
        train=CORPUS + "/unfiltered.jsonl",
        valid=CORPUS + "/valid.jsonl",
    output:
        CORPUS + "/filter_classifier.safetensors",
    log:
        LOGS + "/{corpus}/filter_classifier.log",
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
        "{JOB}/train_classifier.py --settings {params.settings:q} --seed {params.seed}"
        " --code {params.code} --files {params.files:q} --pretokenised {params.pretokenised}"
        " {TRAINING} --output {output:q} --log {log:q}"


use rule filter_classifier as evaluator with:
    output:
        CORPUS + "/evaluator.safetensors",
    log:
        LOGS + "/{corpus}/evaluator.log",
    params:
        seed=1002,


rule fluency_model:
    input:
        CORPUS + "/unfiltered.jsonl",
    output:
        CORPUS + "/trigram.arpa",
    log:
        LOGS + "/{corpus}/fluency_model.log",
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
        "{JOB}/fluency_model.py --sentences {input:q} --pretokenised {params.pretokenised}"
        " --output {output:q} --log {log:q}"
