# How the shipped model's method does on a category that it has never seen, at the highest rate.
study: left_out
methods: [plus_transfer]
# This band's centre is 95.5.
bands: [94]
summaries: []
