"""Make the smoothed model: its vocabulary, its training and its measurements."""
