"""Text that would run, or fetch something from the test's own server, if taken for markup."""

NAME = "=<img src=name onerror=parent.ran=1>&amp;\"'"
REVIEW = (
    "Good </blockquote><script>parent.ran=1</script> toy <svg/onload=parent.ran=1> &lt;3 {{ 7*7 }}"
    ' and "bad" <!-- é 😀 <img src=review onerror=parent.ran=1 '
)
RULE = 'the word "<iframe src=rule>"'
