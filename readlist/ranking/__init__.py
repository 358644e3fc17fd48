"""Learning from text: tastes, topics and likely titles. It loads numpy, so import it late."""
