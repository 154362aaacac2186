rule fetch:
    output:
        RESULTS + "/downloads/{source}",
    log:
        LOGS + "/downloads/{source}.log",
    localrule: True  # compute nodes need no network
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=500,
    params:
        url=lambda wildcards: CONFIG.sources[wildcards.source].url,
        sha256=lambda wildcards: CONFIG.sources[wildcards.source].sha256,
    shell:
        "{JOB}/fetch.py --name {wildcards.source} --url {params.url:q} --sha256 {params.sha256}"
        " --output {output:q} --log {log:q}"


rule demo_corpus:
    output:
        source_file(DEMO_SOURCE),
    log:
        LOGS + "/downloads/demo.log",
    localrule: True
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=500,
    params:
        code=code("demo_corpus"),
        sentences=CONFIG.demo_sentences,
    shell:
        "{JOB}/demo_corpus.py --sentences {params.sentences} --output {output:q} --log {log:q}"


rule split:
    input:
        lambda wildcards: source_files(wildcards).values(),
    output:
        train=CORPUS + "/unfiltered.jsonl",
        valid=CORPUS + "/valid.jsonl",
        test=CORPUS + "/test.jsonl",
        counts=CORPUS + "/split_counts.json",
    log:
        LOGS + "/{corpus}/split.log",
    localrule: True
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=2000,
    params:
        code=code("split"),
        settings=lambda wildcards: corpus_of(wildcards).splitting().model_dump_json(),
        files=lambda wildcards: pairs(source_files(wildcards)),
        outputs=lambda wildcards, output: pairs(output),
    shell:
        "{JOB}/split.py --settings {params.settings:q} --files {params.files:q}"
        " --outputs {params.outputs:q} --log {log:q}"


rule filter:
    input:
        unfiltered=CORPUS + "/unfiltered.jsonl",
        classifier=CORPUS + "/filter_classifier.safetensors",
        counts=CORPUS + "/split_counts.json",
    output:
        train=CORPUS + "/train.jsonl",
        counts=CORPUS + "/counts.json",
    log:
        LOGS + "/{corpus}/filter.log",
    localrule: True
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=2000,
    params:
        code=code("filter"),
        max_tokens=lambda wildcards: corpus_of(wildcards).max_tokens,
        threshold=lambda wildcards: corpus_of(wildcards).filter_threshold,
        files=lambda wildcards, input: pairs(input),
        outputs=lambda wildcards, output: pairs(output),
    shell:
        "{JOB}/filter.py --files {params.files:q} --max_tokens {params.max_tokens}"
        " --threshold {params.threshold} --outputs {params.outputs:q} --log {log:q}"
