"""Tables and figures made from a study's verdicts."""
