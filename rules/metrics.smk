rule score:
    input:
        unpack(judge_files),
        outputs=RUN + "/{stage}outputs.jsonl",
    output:
        RUN + "/{stage}scores/{metric}.json",
    log:
        RUN_LOGS + "/{stage}{metric}.log",
    wildcard_constraints:
        metric=r"\w+",
    localrule: True
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=2000,
    params:
        code=lambda wildcards: code("score", f"senti.metrics.{wildcards.metric}"),
        pretokenised=pretokenised,
        files=lambda wildcards, input: pairs(input),
    shell:
        "{JOB}/score.py --metric {wildcards.metric} --files {params.files:q}"
        " --pretokenised {params.pretokenised} --output {output:q} --log {log:q}"
