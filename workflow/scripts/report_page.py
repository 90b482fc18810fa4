from pathlib import Path
from typing import TYPE_CHECKING

from parsec_text.report.about import About
from parsec_text.report.page import write_page
from parsec_text.study.job import logged
from parsec_text.summary.files import Files
from parsec_text.summary.plan import Plan

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0]):
    files = Files(dict(snakemake.input.items()), list(snakemake.output))
    plan, about = Plan(**snakemake.params.plan), About(**snakemake.params.about)
    write_page(plan, about, files, Path(snakemake.output.page))
