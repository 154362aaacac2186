rule table:
    input:
        lambda wildcards: layout_files(wildcards.table),
    output:
        multiext(f"{RESULTS}/{{table}}", csv=".csv", md=".md", tex=".tex"),
    log:
        f"{LOGS}/tables/{{table}}.log",
    wildcard_constraints:
        table=one_of(CONFIG.tables),
    localrule: True
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=1000,
    params:
        code=lambda wildcards: code("table", f"senti.report.{CONFIG.tables[wildcards.table].kind}"),
        kind=lambda wildcards: CONFIG.tables[wildcards.table].kind,
        layout=lambda wildcards: layout(wildcards.table).model_dump_json(),
        results=lambda wildcards: RESULTS,
    shell:
        "job table.py --kind {params.kind} --layout {params.layout:q} --results {params.results:q}"
        " --output {output.csv:q} --log {log:q}"


rule figure:
    input:
        lambda wildcards: layout_files(CONFIG.figures[wildcards.figure].table),
    output:
        f"{RESULTS}/{{figure}}.png",
    log:
        f"{LOGS}/figures/{{figure}}.log",
    wildcard_constraints:
        figure=one_of(CONFIG.figures),
    localrule: True
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=1000,
    params:
        code=code("figure"),
        kind=lambda wildcards: CONFIG.figures[wildcards.figure].kind,
        layout=lambda wildcards: layout(CONFIG.figures[wildcards.figure].table).model_dump_json(),
        results=lambda wildcards: RESULTS,
    shell:
        "job figure.py --kind {params.kind} --layout {params.layout:q} --results {params.results:q}"
        " --output {output:q} --log {log:q}"


rule page:
    input:
        lambda wildcards: page_parts(),
    output:
        f"{RESULTS}/report.html",
    log:
        f"{LOGS}/report.log",
    localrule: True
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=500,
    params:
        code=code("page"),
        template=sha256(ROOT / "senti/report/page.html"),
        title=lambda wildcards: CONFIG.title,
        order=lambda wildcards: page_parts(),
    shell:
        "job page.py --title={params.title:q} --parts {input:q} --output {output:q}"
        " --log {log:q}"
