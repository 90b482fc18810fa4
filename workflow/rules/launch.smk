# How a run starts. Only the top-level Snakefile includes this: a workflow that uses this one as a
# module makes its own choices.

from parsec_text.study.restarting import lift_dead_lock, sign_lock

if workflow.is_main_process:
    lift_dead_lock(Path(OUT))

# Tables and plots take seconds, so they don't wait in a cluster's queue.
workflow.localrules(*(f"summarise_{summary}" for summary in SUMMARIES))


onstart:
    sign_lock(jobs_run_here=workflow.local_exec)
    if workflow.local_exec:
        # No option turns this off. It adds a timer for each finished job, and every second each
        # timer makes the scheduler look through all the waiting jobs again.
        workflow.scheduler.job_rate_limiter = None
