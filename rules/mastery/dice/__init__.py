"""A roll is described once, as a `Throw`. The roller and the odds both start from that."""
