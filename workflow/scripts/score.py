from typing import TYPE_CHECKING

from parsec_text.study.compiler import share_compiler
from parsec_text.study.job import logged
from parsec_text.study.scoring import score_dataset

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0], snakemake.params.software["libraries"]) as log:
    share_compiler(snakemake.params.software)
    log.append(
        score_dataset(
            snakemake.wildcards.dataset,
            snakemake.input,
            snakemake.output[0],
            **snakemake.params.settings,
        )
    )
