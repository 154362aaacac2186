rule rewrite:
    input:
        model=model_of,
        sentences=held_out,
    output:
        RUN + "/{stage}outputs.jsonl",
    log:
        RUN_LOGS + "/{stage}rewrite.log",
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
        "{JOB}/rewrite.py --model {input.model:q} --sentences {input.sentences:q}"
        " --output {output:q} --log {log:q}"
