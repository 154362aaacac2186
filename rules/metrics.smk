rule score:
    input:
        unpack(judge_files),
        outputs=f"{RUN}/{{stage}}outputs.jsonl",
    output:
        f"{RUN}/{{stage}}scores/{{measure}}.json",
    log:
        f"{RUN_LOGS}/{{stage}}{{measure}}.log",
    wildcard_constraints:
        measure=r"\w+",
    localrule: True
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=2000,
    params:
        code=score_code,
        temperature=temperature,
        pretokenised=pretokenised,
        files=lambda wildcards, input: pairs(input),
    shell:
        "job score.py --measure {wildcards.measure} --temperature {params.temperature} --files {params.files:q}"
        " --pretokenised {params.pretokenised} --output {output:q} --log {log:q}"
