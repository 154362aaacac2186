rule augmentation_shared:
    input:
        unpack(setting_files),
        ancient(lambda wildcards: bases_of("senti.augmenting.experiment")),
    output:
        SETTING / "shared.npz",
    log:
        LOGS / "augmentation/{setting}/shared.log",
    wildcard_constraints:
        setting=one_of(STUDY.settings),
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=3000,
        runtime=30,
    params:
        code=lambda wildcards: [code("augmentation_shared"), sha256(ENGLISH)],
        sizes=lambda wildcards: STUDY.settings[wildcards.setting].sizes,
        draws=STUDY.draws,
    script:
        "../workflow_scripts/augmentation_shared.py"


rule augmentation_draw:
    """Every row on one draw. After a stop, the models that were finished are kept."""
    input:
        unpack(setting_files),
        ancient(lambda wildcards: bases_of(*study_modules())),
        shared=SETTING / "shared.npz",
    output:
        SETTING / "draw{seed}/scores.json",
    log:
        LOGS / "augmentation/{setting}/draw{seed}.log",
    wildcard_constraints:
        setting=one_of(STUDY.settings),
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=4000,
        runtime=60,
    params:
        code=lambda wildcards: code("augmentation_draw"),
        training_code=training_code,
        sizes=lambda wildcards: STUDY.settings[wildcards.setting].sizes,
        rows=STUDY.all_rows(),
        settings=STUDY.methods,
    script:
        "../workflow_scripts/augmentation_draw.py"


rule augmentation:
    """What new rows are worth to a classifier. It is no part of `all`."""
    input:
        [file for own in draw_files().values() for file in own],
    output:
        all_forms([RESULTS / "augmentation.md", RESULTS / "augmentation.png"]),
    log:
        LOGS / "tables/augmentation.log",
    localrule: True
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=1000,
    params:
        code=lambda wildcards: code("augmentation"),
        draws=lambda wildcards: draw_files(),
        settings=lambda wildcards: STUDY.model_dump()["settings"],
        caption=lambda wildcards: STUDY.caption,
    script:
        "../workflow_scripts/augmentation.py"
