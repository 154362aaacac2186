rule fetch:
    output:
        f"{RESULTS}/sources/{{source}}",
    log:
        f"{LOGS}/sources/{{source}}.log",
    wildcard_constraints:
        source=sources_made_by(None),
    localrule: True  # compute nodes need no network
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=500,
    params:
        url=lambda wildcards: source_of(wildcards).url,
        checksum=lambda wildcards: source_of(wildcards).sha256 or source_of(wildcards).git_blob,
    shell:
        "job fetch.py --name {wildcards.source} --url {params.url:q}"
        " --checksum {params.checksum} --output {output:q} --log {log:q}"


rule demo_corpus:
    output:
        f"{RESULTS}/sources/{{source}}",
    log:
        f"{LOGS}/sources/{{source}}.log",
    wildcard_constraints:
        source=sources_made_by("demo_corpus"),
    localrule: True
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=1000,
    params:
        code=code("demo_corpus"),
        size=lambda wildcards: source_of(wildcards).size,
    shell:
        "job demo_corpus.py --size {params.size} --output {output:q} --log {log:q}"


rule demo_oracle:
    output:
        f"{RESULTS}/sources/{{source}}",
    log:
        f"{LOGS}/sources/{{source}}.log",
    wildcard_constraints:
        source=sources_made_by("demo_oracle"),
    localrule: True
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=1000,
    params:
        code=code("demo_oracle"),
        size=lambda wildcards: source_of(wildcards).size,
    shell:
        "job demo_oracle.py --size {params.size} --output {output:q} --log {log:q}"


rule oracle_samples:
    input:
        lambda wildcards: source_file(source_of(wildcards).oracle),
    output:
        f"{RESULTS}/sources/{{source}}",
    log:
        f"{LOGS}/sources/{{source}}.log",
    wildcard_constraints:
        source=sources_made_by("oracle_samples"),
    localrule: True
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=1000,
    params:
        code=code("oracle_samples"),
        size=lambda wildcards: source_of(wildcards).size,
    shell:
        "job oracle_samples.py --oracle {input:q} --name {wildcards.source} --size {params.size}"
        " --output {output:q} --log {log:q}"


rule split:
    input:
        lambda wildcards: [
            file for path in source_files(wildcards).values() for file in within(path)
        ],
    output:
        train=f"{CORPUS}/unfiltered.jsonl",
        valid=f"{CORPUS}/valid.jsonl",
        test=f"{CORPUS}/test.jsonl",
        counts=f"{CORPUS}/split_counts.json",
    log:
        f"{LOGS}/{{corpus}}/split.log",
    localrule: True
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=2000,
    params:
        code=code("split"),
        settings=lambda wildcards: corpus_of(wildcards).splitting().model_dump_json(),
        files=lambda wildcards: json.dumps(source_files(wildcards)),
        outputs=lambda wildcards, output: pairs(output),
    shell:
        "job split.py --settings {params.settings:q} --files {params.files:q}"
        " --outputs {params.outputs:q} --log {log:q}"


rule filter:
    input:
        unpack(filter_files),
    output:
        train=f"{CORPUS}/train.jsonl",
        counts=f"{CORPUS}/counts.json",
    log:
        f"{LOGS}/{{corpus}}/filter.log",
    localrule: True
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=2000,
    params:
        code=code("filter"),
        max_tokens=lambda wildcards: json.dumps(corpus_of(wildcards).max_tokens),
        threshold=lambda wildcards: corpus_of(wildcards).filter_threshold,
        pretokenised=pretokenised,
        files=lambda wildcards, input: pairs(input),
        outputs=lambda wildcards, output: pairs(output),
    shell:
        "job filter.py --files {params.files:q} --max_tokens {params.max_tokens}"
        " --pretokenised {params.pretokenised} --threshold {params.threshold}"
        " --outputs {params.outputs:q} --log {log:q}"
