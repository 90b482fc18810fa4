from typing import TYPE_CHECKING

from parsec_text.study.compiler import share_compiler
from parsec_text.study.fitting import fit_folds
from parsec_text.study.job import logged

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0], snakemake.params.software["libraries"]):
    fit_folds(
        snakemake.input.tagged,
        snakemake.input.prior,
        snakemake.output,
        dict(snakemake.wildcards.items()),
        clock=share_compiler(snakemake.params.software),
        **snakemake.params.settings,
    )
