rule table:
    input:
        lambda wildcards: behind(wildcards.table),
    output:
        all_forms([RESULTS / "{table}.md"]),
    log:
        LOGS / "tables/{table}.log",
    wildcard_constraints:
        table=one_of(CONFIG.tables),
    localrule: True
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=1000,
    params:
        code=code("table"),
        kind=lambda wildcards: CONFIG.tables[wildcards.table].kind,
        layout=lambda wildcards: layout(wildcards.table),
    script:
        "../workflow_scripts/table.py"


rule figure:
    input:
        lambda wildcards: behind(CONFIG.figures[wildcards.figure].table),
    output:
        RESULTS / "{figure}.png",
    log:
        LOGS / "figures/{figure}.log",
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
        layout=lambda wildcards: layout(CONFIG.figures[wildcards.figure].table),
    script:
        "../workflow_scripts/figure.py"


rule page:
    input:
        lambda wildcards: NEEDS.page_parts(NEEDS.built),
        lambda wildcards: [file for file in agreement_tables() if file.suffix == ".md"],
    output:
        NEEDS.page,
    log:
        LOGS / "report.log",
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
        order=lambda wildcards: NEEDS.built,
    script:
        "../workflow_scripts/page.py"
