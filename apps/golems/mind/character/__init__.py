"""Who a Golem is, what it finds worth telling, and how it writes that."""
