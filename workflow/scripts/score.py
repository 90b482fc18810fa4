from typing import TYPE_CHECKING

from parsec_text.study.job import logged
from parsec_text.study.scoring import score_dataset

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0]) as log:
    log.append(
        score_dataset(
            snakemake.wildcards.dataset,
            snakemake.input,
            snakemake.output[0],
            **snakemake.params.settings,
        )
    )
