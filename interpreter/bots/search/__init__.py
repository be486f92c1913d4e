"""Information-set Monte Carlo tree search, over worlds that are drawn from what one seat has seen."""
