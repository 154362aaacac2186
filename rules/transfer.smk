rule rewrite:
    input:
        model=model_of,
        sentences=held_out,
    output:
        f"{RUN}/{{stage}}outputs.jsonl",
    log:
        f"{RUN_LOGS}/{{stage}}rewrite.log",
    wildcard_constraints:
        system=systems_of("transfer"),
    localrule: True
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=2000,
    params:
        code=model_code("rewrite"),
    shell:
        "job rewrite.py --model {input.model:q} --sentences {input.sentences:q}"
        " --output {output:q} --log {log:q}"


rule released_outputs:
    input:
        lambda wildcards: released_files(wildcards).values(),
        sentences=f"{CORPUS}/test.jsonl",
    output:
        f"{RUN}/outputs.jsonl",
    log:
        f"{RUN_LOGS}/released_outputs.log",
    wildcard_constraints:
        system=one_of([*CONFIG.released, COPY, HUMAN]),
    localrule: True
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=500,
    params:
        code=code("released_outputs"),
        files=lambda wildcards: pairs(released_files(wildcards)),
    shell:
        "job released_outputs.py --system {wildcards.system} --sentences {input.sentences:q}"
        " --files {params.files:q} --output {output:q} --log {log:q}"
