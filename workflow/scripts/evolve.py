from typing import TYPE_CHECKING

from parsec_text.study.fitting import fit_folds
from parsec_text.study.job import logged

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0]):
    fit_folds(
        snakemake.input.tagged,
        snakemake.input.prior,
        snakemake.output,
        dict(snakemake.wildcards.items()),
        **snakemake.params.settings,
    )
