include: "workflow/Snakefile"
include: "workflow/rules/launch.smk"


rule default:
    default_target: True
    input:
        rules.all.input,
