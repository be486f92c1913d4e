"""The balance report and sweeps: games are played, tallied into figures, and the figures put into words and pages."""
