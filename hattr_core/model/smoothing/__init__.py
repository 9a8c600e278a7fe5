"""The smoothed model, which estimates components from similar words."""
