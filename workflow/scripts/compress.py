from typing import TYPE_CHECKING

from parsec_text.study.compressing import compress_dataset
from parsec_text.study.job import logged

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0], snakemake.params.software["libraries"]):
    compress_dataset(
        snakemake.wildcards.dataset,
        snakemake.input.tagged,
        snakemake.input.compressors,
        snakemake.output,
        uses=snakemake.params.uses,
        cache=snakemake.params.cache,
        training_too=snakemake.params.training_too,
    )
