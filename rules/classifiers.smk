rule filter_classifier:
    input:
        files(NEEDS.classifier, name="filter_classifier"),
    output:
        CORPUS.of_corpus("filter_classifier.safetensors"),
    log:
        CORPUS.log("filter_classifier"),
    priority: PREPARING
    conda:
        TRAINING_ENV
    threads: 1
    resources:
        gpu=GPUS,
        mem_mb=4000,
        runtime=30,
    params:
        code=code("train"),
        settings=settings(NEEDS.classifier, name="filter_classifier"),
    script:
        "../workflow_scripts/train.py"


use rule filter_classifier as evaluator with:
    output:
        CORPUS.of_corpus("evaluator.safetensors"),
    log:
        CORPUS.log("evaluator"),
    params:
        settings=settings(NEEDS.classifier, name="evaluator"),


rule fluency_model:
    input:
        files(NEEDS.trigram),
    output:
        CORPUS.of_corpus("trigram.arpa"),
    log:
        CORPUS.log("fluency_model"),
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=3000,
        runtime=30,
    params:
        code=code("fluency_model"),
        settings=settings(NEEDS.trigram),
    script:
        "../workflow_scripts/fluency_model.py"
