rule fetch:
    output:
        RESULTS / "sources/{source}",
    log:
        LOGS / "sources/{source}.log",
    wildcard_constraints:
        source=one_of(name for name, source in CONFIG.sources.items() if not source.make),
    priority: PREPARING
    localrule: True  # compute nodes need no network
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=500,
    params:
        url=lambda wildcards: source_of(wildcards).url,
        checksum=lambda wildcards: source_of(wildcards).sha256 or source_of(wildcards).git_blob,
    script:
        "../workflow_scripts/fetch.py"


rule fetch_base:
    output:
        RESULTS / "bases/{base}.json",
    log:
        LOGS / "bases/{base}.log",
    priority: PREPARING
    localrule: True
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=500,
    params:
        optional=lambda wildcards, output: not CONFIG.judging.required
        and Path(output[0]) in metric_bases("judged"),
    script:
        "../workflow_scripts/fetch_base.py"


rule make_source:
    input:
        unpack(oracle_of),
    output:
        RESULTS / "sources/{source}",
    log:
        LOGS / "sources/{source}.log",
    wildcard_constraints:
        source=one_of(name for name, source in CONFIG.sources.items() if source.make),
    priority: PREPARING
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=1000,
        runtime=30,
    params:
        code=code("make_source"),
        make=lambda wildcards: source_of(wildcards).make,
        size=lambda wildcards: source_of(wildcards).size,
    script:
        "../workflow_scripts/make_source.py"


rule split:
    input:
        lambda wildcards: within(corpus_sources(wildcards).values()),
    output:
        CORPUS.of_corpus("unfiltered.jsonl"),
        CORPUS.of_corpus("valid.jsonl"),
        CORPUS.of_corpus("test.jsonl"),
        CORPUS.of_corpus("split_counts.json"),
    log:
        CORPUS.log("split"),
    priority: PREPARING
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=2000,
        runtime=30,
    params:
        code=code("split"),
        settings=lambda wildcards: CONFIG.corpora[wildcards.corpus].splitting().model_dump(),
        sources=corpus_sources,
    script:
        "../workflow_scripts/split.py"


rule filter:
    input:
        files(NEEDS.filtering),
    output:
        CORPUS.of_corpus("train.jsonl"),
        CORPUS.of_corpus("counts.json"),
    log:
        CORPUS.log("filter"),
    priority: PREPARING
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=2000,
        runtime=30,
    params:
        code=code("filter"),
        settings=settings(NEEDS.filtering),
    script:
        "../workflow_scripts/filter.py"


rule whole_reviews:
    input:
        files(NEEDS.whole_reviews),
    output:
        CORPUS.of_corpus("whole_reviews.jsonl"),
    log:
        CORPUS.log("whole_reviews"),
    priority: PREPARING
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=2000,
        runtime=30,
    params:
        code=code("whole_reviews"),
        settings=settings(NEEDS.whole_reviews),
    script:
        "../workflow_scripts/whole_reviews.py"
