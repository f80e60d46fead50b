"""The bit-sliced circuits: their data files, what each must compute, and the search for them."""
