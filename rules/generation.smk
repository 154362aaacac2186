rule generate:
    input:
        model_of,
    output:
        f"{RUN}/{{stage}}outputs.jsonl",
    log:
        f"{RUN_LOGS}/{{stage}}generate.log",
    wildcard_constraints:
        system=systems_of("generation"),
    localrule: True
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=2000,
    params:
        code=model_code("generate"),
        samples=lambda wildcards: run_of(wildcards).sampling.samples,
        temperature=temperature,
        # Validation has a draw of its own, so that no setting is tuned on the reported one.
        seed=lambda wildcards: 2 * int(wildcards.seed) + bool(wildcards.stage),
    shell:
        "job generate.py --model {input:q} --samples {params.samples} --seed {params.seed}"
        " --temperature {params.temperature} --output {output:q} --log {log:q}"


rule real_outputs:
    input:
        sentences=held_out,
        counts=f"{CORPUS}/counts.json",
    output:
        f"{RUN}/{{stage}}outputs.jsonl",
    log:
        f"{RUN_LOGS}/{{stage}}real_outputs.log",
    wildcard_constraints:
        system=REAL,
    localrule: True
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=1000,
    params:
        code=code("real_outputs"),
        pretokenised=pretokenised,
    shell:
        "job real_outputs.py --sentences {input.sentences:q} --counts {input.counts:q}"
        " --pretokenised {params.pretokenised} --output {output:q} --log {log:q}"
