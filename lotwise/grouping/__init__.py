"""Whether a lot is one population, which batches it holds, and the rules that tell them apart."""
