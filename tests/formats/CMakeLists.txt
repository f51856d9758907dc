gavel_test(formats USES formats RUNS gavel)
